// Sketches from the disk, and files to it.
import fs from 'node:fs';
import path from 'node:path';
import {
  checkSketchSize,
  type FileBytes,
  fromTopFolder,
  isClutter,
  isLink,
  readLink,
  readZip,
  SketchError,
} from 'microcade';
import { UsageError } from './terminal.ts';

function isInside(folder: string, target: string): boolean {
  return target.startsWith(path.join(folder, path.sep));
}

function* filesBelow(top: string, folder = ''): Generator<[name: string, size: number]> {
  const entries = fs.readdirSync(path.join(top, folder), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = folder + entry.name;
    if (isClutter(name)) continue;
    if (entry.isDirectory()) {
      yield* filesBelow(top, `${name}/`);
      continue;
    }
    const place = path.join(top, name);
    if (
      entry.isSymbolicLink() &&
      !(fs.existsSync(place) && isInside(top, fs.realpathSync(place)))
    ) {
      throw new SketchError('this symbolic link leads out of the sketch; copy the file in', {
        file: name,
      });
    }
    const stats = fs.statSync(place);
    if (stats.isFile()) yield [name, stats.size];
  }
}

export function readFolder(folder: string): FileBytes {
  const top = fs.realpathSync(folder);
  const files = new Map<string, Uint8Array>();
  let byteCount = 0;
  for (const [name, size] of filesBelow(top)) {
    byteCount += size;
    checkSketchSize(files.size + 1, byteCount);
    files.set(name, fs.readFileSync(path.join(top, name)));
  }
  return fromTopFolder(Object.fromEntries(files));
}

/** Reads a folder, a zip, a source file or a link. */
export async function readSketch(source: string): Promise<FileBytes> {
  if (!fs.existsSync(source)) {
    if (isLink(source) || /^https?:/.test(source)) return (await readLink(source)).files;
    throw new UsageError(`there is no folder or file ${source}`);
  }
  const stats = fs.statSync(source);
  if (stats.isDirectory()) return readFolder(source);
  if (!stats.isFile()) throw new UsageError(`${source} is neither a folder nor a file`);
  checkSketchSize(1, stats.size);
  const bytes = fs.readFileSync(source);
  return /\.zip$/i.test(source) ? readZip(bytes) : { [path.basename(source)]: bytes };
}

export function writeFile(file: string, bytes: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes);
}

function checkWritable(folder: string, name: string, bytes: Uint8Array, force: boolean): void {
  let place = folder;
  let stats: fs.Stats | undefined;
  for (const part of name.split('/')) {
    place = path.join(place, part);
    stats = fs.lstatSync(place, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink())
      throw new UsageError(`${place} is a symbolic link; nothing was written`);
    if (part.toLowerCase() === '.git') throw new SketchError(`${name} would be written into .git`);
  }
  if (stats && !force && !(stats.isFile() && fs.readFileSync(place).equals(bytes))) {
    throw new UsageError(`${place} exists, so nothing was written; --force overwrites it`);
  }
}

/** Writes all of the files, or none if one would replace another file unasked. */
export function writeFolder(folder: string, files: FileBytes, force = false): void {
  const entries = Object.entries(files);
  for (const [name, bytes] of entries) checkWritable(folder, name, bytes, force);
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of entries) writeFile(path.join(folder, name), bytes);
}
