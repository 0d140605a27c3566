import { type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import { toBytes } from './core.ts';
import { messageOf, SketchError } from './errors.ts';
import { fromTopFolder, isClutter } from './folder.ts';
import { checkSketchSize } from './limits.ts';
import type { FileBytes, Files } from './types.ts';

/** A file that has not been read yet. */
export interface Entry {
  name: string;
  size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}

function pathOf(entryName: string): string {
  return entryName.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}

const sizeOf = ({ originalSize, size }: UnzipFileInfo) => Math.max(originalSize, size);

/** Leaves out folders. */
function unzip(zip: Uint8Array, isWanted: (file: UnzipFileInfo) => boolean): FileBytes {
  const filter = (file: UnzipFileInfo) => !/[/\\]$/.test(file.name) && isWanted(file);
  try {
    return unzipSync(zip, { filter });
  } catch (error) {
    if (error instanceof SketchError) throw error;
    throw new SketchError(`this zip file cannot be read: ${messageOf(error)}`);
  }
}

/** The sketch in a zip, without a top folder and without the clutter that systems add. */
export function readZip(zip: Uint8Array): FileBytes {
  let [fileCount, byteCount] = [0, 0];
  const files = unzip(zip, (file) => {
    if (isClutter(pathOf(file.name))) return false;
    byteCount += sizeOf(file);
    checkSketchSize(++fileCount, byteCount);
    return true;
  });
  return fromTopFolder(
    Object.fromEntries(Object.entries(files).map(([name, file]) => [pathOf(name), file])),
  );
}

/** For a zip that holds more than one sketch may. */
export function zipEntries(zip: Uint8Array): Entry[] {
  const entries: Entry[] = [];
  unzip(zip, (file) => {
    const read = () => {
      checkSketchSize(1, sizeOf(file));
      return unzip(zip, ({ name }) => name === file.name)[file.name] ?? new Uint8Array();
    };
    if (!isClutter(pathOf(file.name)))
      entries.push({ name: pathOf(file.name), size: sizeOf(file), read });
    return false;
  });
  return entries;
}

export function makeZip(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([name, file]) => [name, toBytes(file)]);
  return zipSync(Object.fromEntries(entries));
}
