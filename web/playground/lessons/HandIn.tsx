import '../../styles/lessons.css';
import { useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { Files } from 'microcade';
import { useEffect } from 'preact/hooks';
import { services } from '../../engine/services.ts';
import { siteAddress } from '../../engine/site.ts';
import { Button } from '../parts/Button.tsx';
import { CopyField } from '../parts/CopyField.tsx';
import { TextField } from '../parts/TextField.tsx';
import { downloadZip, slug } from '../state/downloads.ts';
import { type Draft, listDrafts } from '../state/drafts.ts';
import { attempt } from '../state/notices.ts';
import { preference } from '../state/preferences.ts';
import { allSaved } from '../state/workspace.ts';
import { lessonService } from './loading.ts';
import { progressOf } from './progress.ts';

const student = preference('student', '');

/** The latest draft of each lesson. */
async function lessonDrafts(): Promise<[string, Draft][]> {
  await allSaved();
  const drafts = (await listDrafts()).toReversed();
  const latest = new Map(
    drafts.flatMap((draft) => (draft.lesson ? [[draft.lesson.id, draft]] : [])),
  );
  return [...latest].sort(([a], [b]) => a.localeCompare(b));
}

export function HandIn() {
  const drafts = useSignal<[string, Draft][] | undefined>(undefined);
  const packed = useSignal<{ files: Files; link: string } | undefined>(undefined);
  const name = student.value.trim();
  useEffect(() => {
    attempt(async () => {
      drafts.value ??= await lessonDrafts();
      const sketches = Object.fromEntries(drafts.value.map(([id, { files }]) => [id, files]));
      const files = await (await lessonService()).makeHandIn(name, sketches);
      const link = await (await services()).makeLink(files, siteAddress());
      if (name === student.value.trim()) packed.value = { files, link };
    });
  }, [name]);

  if (!drafts.value) return null;
  if (!drafts.value.length) return <p class="empty">You have not worked on a lesson yet.</p>;
  const ready = name ? packed.value : undefined;
  return (
    <>
      <TextField label="Your name" text={student} />
      <p class="hint">
        It holds your latest work on{' '}
        {drafts.value
          .map(([id]) => (progressOf(id).value.passed ? `${id} (passed)` : id))
          .join(', ')}
        .
      </p>
      {ready && (
        <>
          <CopyField label="Link" text={ready.link} />
          <Button
            icon={Download}
            label="Download as a file"
            look="outline"
            onClick={() => attempt(() => downloadZip(`${slug(name)}.zip`, ready.files))}
          />
          <p class="hint">
            Give your teacher either. The link has {ready.link.length.toLocaleString('en')}{' '}
            characters.
          </p>
        </>
      )}
    </>
  );
}
