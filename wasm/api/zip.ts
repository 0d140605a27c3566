import { type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import { toBytes } from './core.ts';
import { messageOf, SketchError } from './errors.ts';
import { fromTopFolder, isClutter } from './folder.ts';
import { checkSketchSize } from './limits.ts';
import type { FileBytes, Files } from './types.ts';

function pathOf(entryName: string): string {
  return entryName.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}

/** The sketch in a zip, without a top folder and without the clutter that systems add. */
export function readZip(zip: Uint8Array): FileBytes {
  let [fileCount, byteCount] = [0, 0];
  const filter = ({ name, originalSize, size }: UnzipFileInfo) => {
    if (pathOf(name).endsWith('/') || isClutter(pathOf(name))) return false;
    byteCount += Math.max(originalSize, size);
    checkSketchSize(++fileCount, byteCount);
    return true;
  };
  try {
    const entries = Object.entries(unzipSync(zip, { filter }));
    return fromTopFolder(Object.fromEntries(entries.map(([name, file]) => [pathOf(name), file])));
  } catch (error) {
    if (error instanceof SketchError) throw error;
    throw new SketchError(`this zip file cannot be read: ${messageOf(error)}`);
  }
}

export function makeZip(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([name, file]) => [name, toBytes(file)]);
  return zipSync(Object.fromEntries(entries));
}
