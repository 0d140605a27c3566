// Drafts and their history, in IndexedDB. What cannot be stored is kept in memory for the visit.
import { signal } from '@preact/signals';
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { ConsoleName, Files } from 'microcade';

/** One of ours by its id, or a teacher's with its files. */
export interface LessonPlace {
  id: string;
  title: string;
  files?: Files;
}

export interface Draft {
  id: string;
  title: string;
  console?: ConsoleName;
  files: Files;
  lesson?: LessonPlace;
  savedAt: number;
  /** Changes with each save, so that a tab can tell that another has written. */
  revision: string;
  /** When the history last got a version. */
  keptAt: number;
}

export interface Version {
  draftId: string;
  files: Files;
  savedAt: number;
  /** 1 if nothing later grew out of it, so that it is never thinned away. An index takes no boolean. */
  isEnd: 0 | 1;
}

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft };
  versions: { key: number; value: Version; indexes: { byDraft: [string, number] } };
}

const VERSION_INTERVAL_MILLISECONDS = 60_000;
const VERSIONS_KEPT = 50;
const LARGE_CUT_BYTES = 200;

/** Drafts that exist only in this tab. */
export const unstored = signal<ReadonlyMap<string, Draft>>(new Map());

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('microcade', 1, {
    upgrade(created) {
      created.createObjectStore('drafts', { keyPath: 'id' });
      const versions = created.createObjectStore('versions', { autoIncrement: true });
      versions.createIndex('byDraft', ['draftId', 'isEnd']);
    },
    terminated() {
      opening = undefined;
    },
  });
  return opening;
}

export function uniqueId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join('').slice(0, 12);
}

export function draftAddress(id: string): string {
  return `#draft=${encodeURIComponent(id)}`;
}

export function sizeOf(files: Files): number {
  return Object.values(files).reduce((sum, file) => sum + file.length, 0);
}

function versionsOf(draftId: string): IDBKeyRange {
  return IDBKeyRange.bound([draftId, 0], [draftId, 1]);
}

export interface Save extends Pick<Draft, 'id' | 'title' | 'console' | 'files' | 'lesson'> {
  /** The revision that these files grew from. None, if they grew from an example or a link. */
  parent?: string;
  /** Keep the version before this one, however recent. */
  isMilestone?: boolean;
}

async function store({ parent, isMilestone, ...content }: Save): Promise<Draft> {
  const transaction = (await database()).transaction(['drafts', 'versions'], 'readwrite');
  const [drafts, versions] = [
    transaction.objectStore('drafts'),
    transaction.objectStore('versions'),
  ];
  const write = async () => {
    const now = Date.now();
    const draft: Draft = { ...content, savedAt: now, keptAt: now, revision: uniqueId() };
    const old = await drafts.get(draft.id);
    if (old && parent && old.revision !== parent) {
      // Another tab has written since this one read, so from here on they are two drafts.
      draft.id = `copy-${uniqueId()}`;
    } else if (old) {
      const isDue = now - old.keptAt > VERSION_INTERVAL_MILLISECONDS;
      const isLargeCut = sizeOf(old.files) - sizeOf(draft.files) > LARGE_CUT_BYTES;
      if (!parent || isMilestone || isDue || isLargeCut) {
        await versions.add({
          draftId: old.id,
          files: old.files,
          savedAt: old.savedAt,
          isEnd: parent ? 0 : 1,
        });
        const thinnable = await versions.index('byDraft').getAllKeys([old.id, 0]);
        await Promise.all(thinnable.slice(0, -VERSIONS_KEPT).map((key) => versions.delete(key)));
      } else {
        draft.keptAt = old.keptAt;
      }
    }
    await drafts.put(draft);
    return draft;
  };
  const [draft] = await Promise.all([write(), transaction.done]);
  return draft;
}

function setUnstored(id: string, draft?: Draft): void {
  if (!draft && !unstored.value.has(id)) return;
  const drafts = new Map(unstored.value);
  if (draft) drafts.set(id, draft);
  else drafts.delete(id);
  unstored.value = drafts;
}

/** Resolves to the draft as saved, whose id is a new one if another tab had changed it. */
export async function saveDraft(save: Save): Promise<Draft> {
  try {
    const draft = await store(save);
    setUnstored(save.id);
    return draft;
  } catch {
    // Memory has no history, so a fresh start must not take the place of earlier work.
    const id = !save.parent && unstored.value.has(save.id) ? `copy-${uniqueId()}` : save.id;
    const draft = {
      ...save,
      id,
      savedAt: Date.now(),
      keptAt: 0,
      revision: save.parent ?? uniqueId(),
    };
    setUnstored(id, draft);
    return draft;
  }
}

function read<T>(fallback: T, query: (stored: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  return database()
    .then(query)
    .catch(() => fallback);
}

export async function findDraft(id: string): Promise<Draft | undefined> {
  return unstored.value.get(id) ?? read(undefined, (stored) => stored.get('drafts', id));
}

export async function listDrafts(): Promise<Draft[]> {
  const stored = await read([], (from) => from.getAll('drafts'));
  const drafts = [
    ...unstored.value.values(),
    ...stored.filter(({ id }) => !unstored.value.has(id)),
  ];
  return drafts.sort((a, b) => b.savedAt - a.savedAt);
}

export async function listVersions(id: string): Promise<Version[]> {
  const versions = await read([], (stored) =>
    stored.getAllFromIndex('versions', 'byDraft', versionsOf(id)),
  );
  return versions.sort((a, b) => b.savedAt - a.savedAt);
}

export async function deleteDraft(id: string): Promise<void> {
  setUnstored(id);
  await read(undefined, async (stored) => {
    const keys = await stored.getAllKeysFromIndex('versions', 'byDraft', versionsOf(id));
    await Promise.all([
      stored.delete('drafts', id),
      ...keys.map((key) => stored.delete('versions', key)),
    ]);
  });
}
