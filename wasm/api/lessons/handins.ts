// Makes a student's hand-in, and finds the hand-ins in whatever a teacher has collected.
import { getNodeValue } from 'jsonc-parser';
import Papa from 'papaparse';
import { SketchError } from '../errors.ts';
import { filesIn, findFile, fromTopFolder } from '../folder.ts';
import { parseJsonObject } from '../json.ts';
import { checkSketchSize } from '../limits.ts';
import { isLink, readLink } from '../link.ts';
import { decodeText } from '../text.ts';
import type { Files } from '../types.ts';
import { type Entry, readZip, zipEntries } from '../zip.ts';
import type { HandIn, Lesson } from './types.ts';

const NAME_FILE = 'handin.json';
const SOURCE = /\.(vcl|vclpp|vsm|c|rsp|asm|s|bin|gen)$/i;
const LIST = /\.(txt|csv|tsv|html?|url)$/i;
// Canvas puts every student's files in one folder, each after such a prefix.
const PLATFORM_PREFIX = /^([^/_]+_(?:late_)?\d+)_\d+_/i;

/** `sketches` are by the ids of their lessons. */
export function makeHandIn(student: string, sketches: Record<string, Files>): Files {
  const inFolder = ([id, files]: [string, Files]) =>
    Object.entries(files).map(([name, content]) => [`${id}/${name}`, content]);
  return {
    [NAME_FILE]: `${JSON.stringify({ name: student })}\n`,
    ...Object.fromEntries(Object.entries(sketches).flatMap(inFolder)),
  };
}

export function studentOf(files: Files): string | undefined {
  const content = findFile(files, NAME_FILE);
  const name = content && getNodeValue(parseJsonObject(NAME_FILE, content).root).name;
  return typeof name === 'string' ? name.trim().slice(0, 100) : undefined;
}

/** The sketch that a hand-in has for a lesson. A bare sketch counts if only one lesson is graded. */
export function sketchFor(files: Files, { id }: Lesson, isOnlyLesson: boolean): Files | undefined {
  const pattern = new RegExp(`^((?:.*/)?${id})/`, 'i');
  const folder = Object.keys(files)
    .map((name) => pattern.exec(name)?.[1])
    .find(Boolean);
  const isBare = isOnlyLesson && findFile(files, NAME_FILE) === undefined;
  const own = folder ? filesIn(files, folder) : isBare ? files : undefined;
  // A copy of the lesson's folder, as a classroom repository is.
  return own && (filesIn(own, 'starter') ?? own);
}

function linksIn(text: string, source: string): HandIn[] {
  const rows = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), {
    skipEmptyLines: 'greedy',
    delimitersToGuess: [',', ';', '\t'],
  }).data;
  return rows.flatMap((cells, row) => {
    // An address that has lost its fragment must fail with its student's name, and not go unseen.
    const cell = cells.find(isLink) ?? cells.find((each) => /^\s*https?:/.test(each)) ?? '';
    const [, before = '', link] = /^(.*?)(https?:[^\s"'<>]+)/s.exec(cell) ?? [];
    if (!link) return [];
    const label = [
      before.replace(/<.*|[\s:-]+$/gs, ''),
      ...cells.filter((each) => each !== cell),
    ].find((each) => /\p{L}/u.test(each) && !/[<>]/.test(each));
    return {
      source: label?.trim() ?? `${source}:${row + 1}`,
      read: async () => (await readLink(link)).files,
    };
  });
}

async function readAll(entries: Entry[]): Promise<Files> {
  checkSketchSize(
    entries.length,
    entries.reduce((sum, { size }) => sum + size, 0),
  );
  const pairs = await Promise.all(
    entries.map(async ({ name, read }) => [name, await read()] as const),
  );
  const zip = pairs.find(([name]) => /\.zip$/i.test(name));
  if (zip && !pairs.some(([name]) => SOURCE.test(name))) return readZip(zip[1]);
  if (!pairs.every(([name]) => LIST.test(name))) return Object.fromEntries(pairs);
  const [link] = pairs.flatMap(([name, bytes]) => linksIn(decodeText(bytes), name));
  if (!link) throw new SketchError('it holds neither a sketch nor a link');
  return link.read();
}

function isOneHandIn(entries: Entry[], lessons: Lesson[]): boolean {
  const own = [NAME_FILE, 'sketch.json', 'starter', ...lessons.map(({ id }) => id.toLowerCase())];
  return entries.some(({ name }) => {
    const [first = '', ...rest] = name.toLowerCase().split('/');
    return (
      own.includes(first) || (!rest.length && SOURCE.test(first) && !PLATFORM_PREFIX.test(first))
    );
  });
}

/** Each student has a folder, a prefix or a zip. */
function byStudent(entries: Entry[]): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const [prefix = '', owner = entry.name] =
      /^([^/]+)\//.exec(entry.name) ?? PLATFORM_PREFIX.exec(entry.name) ?? [];
    const group = groups.get(owner) ?? [];
    groups.set(owner, group);
    group.push({ ...entry, name: entry.name.slice(prefix.length) });
  }
  return groups;
}

async function inOneFile(
  source: string,
  entry: Entry,
  lessons: Lesson[],
): Promise<HandIn[] | undefined> {
  if (/\.zip$/i.test(entry.name))
    return findHandIns(source, zipEntries(await entry.read()), lessons);
  const links = LIST.test(entry.name) ? linksIn(decodeText(await entry.read()), source) : [];
  return links.length ? links : undefined;
}

/** The hand-ins among a folder's files, or in one file. A broken one fails when it is read. */
export async function findHandIns(
  source: string,
  all: Entry[],
  lessons: Lesson[],
): Promise<HandIn[]> {
  const alone = (entries: Entry[], name = source) => ({
    source: name,
    read: () => readAll(entries),
  });
  const [only] = all;
  if (only && all.length === 1 && !only.name.includes('/')) {
    return (await inOneFile(source, only, lessons).catch(() => undefined)) ?? [alone(all)];
  }
  if (!only || isOneHandIn(all, lessons)) return [alone(all)];
  const named = fromTopFolder(Object.fromEntries(all.map((entry) => [entry.name, entry])));
  const entries = Object.entries(named).map(([name, entry]) => ({ ...entry, name }));
  const groups = byStudent(entries);
  if (groups.size === 1 || isOneHandIn(entries, lessons)) return [alone(all)];

  const handIns: HandIn[] = [];
  for (const [owner, group] of groups) {
    const isList = group[0]?.name === owner && LIST.test(owner);
    if (isList) handIns.push(...(await findHandIns(owner, group, lessons)));
    else if (!/^readme\./i.test(owner)) handIns.push(alone(group, owner));
  }
  return handIns;
}
