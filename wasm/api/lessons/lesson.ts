// Reads lessons from their files.
import { type Schema, Validator } from '@cfworker/json-schema';
import { findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import { SketchError } from '../errors.ts';
import { filesIn, findFile } from '../folder.ts';
import { type JsonFile, parseJsonObject } from '../json.ts';
import { decodeText } from '../text.ts';
import type { Files } from '../types.ts';
import schema from './lesson.schema.json';
import type { Check, Lesson } from './types.ts';

type Written = Pick<Lesson, 'title'> &
  Partial<Pick<Lesson, 'id' | 'hints'>> & { checks: Pick<Check, 'name' | 'kind'>[] };

const DEFAULTS = { points: 1, frames: [1], seeds: [1], pad: [], files: {}, tolerance: 0 };

function faultAt({ root, positionOf }: JsonFile, path: (string | number)[], message: string) {
  return new SketchError(message, positionOf(findNodeAtLocation(root, path)?.offset ?? 0));
}

function validate(json: JsonFile): Written {
  const written = getNodeValue(json.root);
  const { errors } = new Validator(schema as Schema).validate(written);
  // They lead from the outside in, to the first value that is wrong.
  const error = errors.find(
    ({ keyword }) => !/^(properties|items|\$ref|allOf|if|additionalProperties)$/.test(keyword),
  );
  if (!error) return written;
  const path = error.instanceLocation
    .split('/')
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : decodeURI(key)));
  const message =
    error.keyword === 'false' ? `"${path.at(-1)}" is not a field that can stand here` : error.error;
  throw faultAt(json, path, message.replace('Instance', 'this'));
}

/** `id` is the name of the lesson's folder. Throws a `SketchError` if the files are no lesson. */
export function readLesson(files: Files, id = 'lesson'): Lesson {
  const content = findFile(files, 'lesson.json');
  if (content === undefined) throw new SketchError('this is not a lesson: it has no lesson.json');
  const json = parseJsonObject('lesson.json', content);
  const written = validate(json);
  const checks = written.checks.map((check) => ({ ...DEFAULTS, ...check }));
  for (const [index, check] of checks.entries()) {
    for (const [name, path] of Object.entries<string>(check.files)) {
      if (findFile(files, path) !== undefined) continue;
      throw faultAt(json, ['checks', index, 'files', name], `the lesson has no file ${path}`);
    }
  }
  const [starter = {}, solution] = [filesIn(files, 'starter'), filesIn(files, 'solution')];
  const text = decodeText(findFile(files, 'README.md') ?? '');
  const { title, hints = [] } = written;
  return {
    id: written.id ?? id.replace(/[^\w-]+/g, '-'),
    title,
    hints,
    checks,
    text,
    starter,
    solution,
    files,
  };
}

/** Each lesson among the files, in the order of their folders' names. */
export function readCourse(files: Files, id?: string): Lesson[] {
  if (findFile(files, 'lesson.json') !== undefined) return [readLesson(files, id)];
  const folders = Object.keys(files).flatMap(
    (name) => /^(.+)\/lesson\.json$/i.exec(name)?.[1] ?? [],
  );
  if (!folders.length)
    throw new SketchError('this is neither a lesson nor a course: it has no lesson.json');
  return folders
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((folder) => {
      try {
        return readLesson(filesIn(files, folder) ?? {}, folder.split('/').at(-1));
      } catch (error) {
        if (error instanceof SketchError)
          error.diagnostic.file = `${folder}/${error.diagnostic.file}`;
        throw error;
      }
    });
}
