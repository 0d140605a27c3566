// Files in, by dropping or choosing them.
import { signal } from '@preact/signals';
import {
  checkSketchSize,
  decodeText,
  type FileBytes,
  type Files,
  fromTopFolder,
  isClutter,
} from 'microcade';
import { services } from '../../engine/services.ts';
import { unzip } from '../../engine/sources.ts';
import { openAsDraft } from './routes.ts';
import { addFiles, consoleName, files, opened } from './workspace.ts';

export type Chosen = Map<string, File>;

/** Takes dropped files in place of the sketch. It is not held to a sketch's limits. */
export const dropTarget = signal<((chosen: Chosen) => Promise<void>) | undefined>(undefined);

async function collect(entry: FileSystemEntry, chosen: Chosen): Promise<void> {
  const name = entry.fullPath.slice(1);
  if (isClutter(name)) return;
  if (entry.isFile) {
    chosen.set(
      name,
      await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
    );
    return checkSketchSize(dropTarget.value ? 0 : chosen.size, 0);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is read in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (!batch.length) return;
    for (const inner of batch) await collect(inner, chosen);
  }
}

/** Every file that was dropped, by its path. Call it during the event: the items do not last. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Chosen> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const chosen: Chosen = new Map(entries.length ? [] : [...files].map((file) => [file.name, file]));
  for (const entry of entries) await collect(entry, chosen);
  return chosen;
}

/** Asks with the browser's own dialog. If that is cancelled, this never resolves. */
export function chooseFiles({ folder = false } = {}): Promise<Chosen> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: true, webkitdirectory: folder });
  input.click();
  return new Promise((resolve) =>
    input.addEventListener('change', () => {
      const named = [...(input.files ?? [])].map(
        (file) => [file.webkitRelativePath || file.name, file] as const,
      );
      resolve(new Map(named.filter(([name]) => !isClutter(name))));
    }),
  );
}

export async function readChosen(chosen: Chosen): Promise<FileBytes> {
  checkSketchSize(
    chosen.size,
    [...chosen.values()].reduce((sum, { size }) => sum + size, 0),
  );
  const read = async ([name, file]: [string, File]) => [
    name,
    new Uint8Array(await file.arrayBuffer()),
  ];
  return Object.fromEntries(await Promise.all([...chosen].map(read)));
}

/** Code joins the open sketch if it could be a part of it. A program of its own starts a new one. */
async function isOwnSketch(incoming: Files): Promise<boolean> {
  const names = Object.keys(incoming);
  if (!opened.value || names.some((name) => /\/|^sketch\.json$/i.test(name))) return true;
  if (names.every((name) => Object.hasOwn(files.value, name))) return false;
  const told = await (await services()).consoleOf(incoming).catch(() => undefined);
  if (names.every((name) => /\.(bin|dat|hlp|gen)$/i.test(name))) {
    // Beside Mega Drive source, a small .bin is data to include.
    return told === 'md' || (told === 'ps2' && (consoleName.value !== 'md' || names.length > 1));
  }
  if (names.some((name) => /\.(vcl|vclpp|vsm)$/i.test(name))) return true;
  const isWholeProgram = Object.values(incoming).some((file) =>
    /\bGfx\s*(\*\s*draw|scene)\b/.test(decodeText(file)),
  );
  return (
    isWholeProgram ||
    (told !== undefined &&
      told !== consoleName.value &&
      !names.every((name) => /\.[ch]$/i.test(name)))
  );
}

export async function bringIn(chosen: Chosen): Promise<void> {
  const incoming = await readChosen(chosen);
  const [first, ...others] = Object.entries(incoming);
  if (!first) throw new Error('there were no files to open');
  if (!others.length && /\.zip$/i.test(first[0])) await openAsDraft(await unzip(first[1]));
  else if (await isOwnSketch(incoming)) await openAsDraft(fromTopFolder(incoming));
  else await addFiles(incoming);
}
