// Sketches from the disk, and files to it.
import fs from 'node:fs';
import path from 'node:path';
import {
  checkSketchSize,
  type Entry,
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

function entryAt(name: string, place: string, size: number) {
  return { name, size, read: (): Uint8Array => fs.readFileSync(place) };
}

type DiskEntry = ReturnType<typeof entryAt>;

/** It fails when it is read, so that among many hand-ins it fails alone. */
function strayLink(file: string): DiskEntry {
  const read = () => {
    throw new SketchError('this symbolic link leads out of the sketch; copy the file in', { file });
  };
  return { name: file, size: 0, read };
}

/** Among hand-ins each inner folder is a student's, so a link must stay in that. */
function* filesBelow(top: string, holdsHandIns: boolean, folder = ''): Generator<DiskEntry> {
  const entries = fs.readdirSync(path.join(top, folder), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = folder + entry.name;
    const place = path.join(top, name);
    const home = holdsHandIns ? path.join(top, folder.split('/')[0] ?? '') : top;
    if (isClutter(name)) continue;
    if (entry.isDirectory()) {
      yield* filesBelow(top, holdsHandIns, `${name}/`);
    } else if (
      entry.isSymbolicLink() &&
      !(fs.existsSync(place) && isInside(home, fs.realpathSync(place)))
    ) {
      yield strayLink(name);
    } else {
      const stats = fs.statSync(place);
      if (stats.isFile()) yield entryAt(name, place, stats.size);
    }
  }
}

function walk(source: string, holdsHandIns = false): Iterable<DiskEntry> {
  const stats = fs.statSync(source, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`there is no folder or file ${source}`);
  if (stats.isDirectory()) return filesBelow(fs.realpathSync(source), holdsHandIns);
  if (!stats.isFile()) throw new UsageError(`${source} is neither a folder nor a file`);
  return [entryAt(path.basename(source), source, stats.size)];
}

/** The files of a folder of hand-ins, or the one file. */
export function entriesAt(source: string): Entry[] {
  return [...walk(source, true)];
}

/** Reads a folder, a zip, a source file or a link. */
export async function readSketch(source: string): Promise<FileBytes> {
  if (!fs.existsSync(source) && (isLink(source) || /^https?:/.test(source))) {
    return (await readLink(source)).files;
  }
  const files = new Map<string, Uint8Array>();
  let byteCount = 0;
  for (const { name, size, read } of walk(source)) {
    byteCount += size;
    checkSketchSize(files.size + 1, byteCount);
    files.set(name, read());
  }
  const zip = /\.zip$/i.test(source) && files.get(path.basename(source));
  return zip ? readZip(zip) : fromTopFolder(Object.fromEntries(files));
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
