import { useSignal } from '@preact/signals';
import { History, Trash2 } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../parts/Button.tsx';
import { ConsoleChip } from '../parts/ConsoleChip.tsx';
import {
  type Draft,
  deleteDraft,
  draftAddress,
  findDraft,
  listDrafts,
  listVersions,
  type Version,
} from '../state/drafts.ts';
import { attempt } from '../state/notices.ts';
import { showDialog } from '../state/view.ts';
import { allSaved, changeFiles, openSketch } from '../state/workspace.ts';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

const close = showDialog(undefined);

/** The version becomes the newest, and what was the newest joins the history. */
async function restore({ draftId: id, files }: Version): Promise<void> {
  close();
  const { revision, lesson } = (await findDraft(id)) ?? {};
  openSketch(files, { id, revision, lesson });
  await changeFiles(files, { isMilestone: true });
}

function Versions({ versions }: { versions: Version[] }) {
  if (!versions.length) return <p class="hint">No earlier versions yet.</p>;
  return (
    <ul class="versions">
      {versions.map((version) => (
        <li key={version.savedAt}>
          <span>{dates.format(version.savedAt)}</span>
          <Button label="Restore" look="outline" onClick={() => attempt(() => restore(version))} />
        </li>
      ))}
    </ul>
  );
}

function DraftRow({ draft, onDeleted }: { draft: Draft; onDeleted(): void }) {
  const versions = useSignal<Version[] | undefined>(undefined);
  const toggleHistory = async () => {
    versions.value = versions.value ? undefined : await listVersions(draft.id);
  };
  const remove = async () => {
    if (!confirm(`Delete “${draft.title}” and its history for good?`)) return;
    await deleteDraft(draft.id);
    onDeleted();
  };
  return (
    <li>
      <div class="draft">
        <a href={draftAddress(draft.id)} onClick={close}>
          <strong>
            {draft.title} <ConsoleChip console={draft.console} />
          </strong>
          <small>{dates.format(draft.savedAt)}</small>
        </a>
        <Button
          icon={History}
          label="History"
          aria-expanded={!!versions.value}
          onClick={toggleHistory}
        />
        <Button icon={Trash2} label={`Delete ${draft.title}`} look="quiet" onClick={remove} />
      </div>
      {versions.value && <Versions versions={versions.value} />}
    </li>
  );
}

export function Drafts() {
  const drafts = useSignal<Draft[] | undefined>(undefined);
  const refresh = async () => {
    await allSaved();
    drafts.value = await listDrafts();
  };
  useEffect(() => void refresh(), []);
  if (drafts.value?.length === 0) {
    return <p class="empty">Edit any sketch, and it is saved here, in this browser.</p>;
  }
  return (
    <ul class="drafts">
      {drafts.value?.map((draft) => (
        <DraftRow key={draft.id} draft={draft} onDeleted={refresh} />
      ))}
    </ul>
  );
}
