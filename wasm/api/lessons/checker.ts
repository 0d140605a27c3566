import { toBytes } from '../core.ts';
import { SketchError } from '../errors.ts';
import { findFile } from '../folder.ts';
import { decodePng, encodePng } from '../png.ts';
import { decodeText } from '../text.ts';
import type { Files } from '../types.ts';
import { comparePictures, compareValues } from './compare.ts';
import { observe, type Sighting, type Trial, trialsOf } from './observe.ts';
import type { Check, CheckResult, Lesson, LessonResult } from './types.ts';

export interface CheckOptions {
  /** Further seeds for every check. They need the lesson's solution. */
  seeds?: readonly number[];
  /** Record checks that are marked by eye. */
  animates?: boolean;
}

const needsSolution = ({ kind, equals }: Check) => /picture|memory|register/.test(kind) && !equals;

function nameOf(lesson: Lesson, check: Check, seed: number, frame: number): string {
  const ending = check.kind === 'picture' ? 'png' : 'txt';
  return `expected/${lesson.checks.indexOf(check) + 1}-${seed}-${frame}.${ending}`;
}

async function runSolution(
  lesson: Lesson,
  solution: Files,
  trial: Trial,
  results: Map<string, Sighting>,
) {
  await observe(lesson, solution, trial, (check, frame, sighting) => {
    if (sighting.fault)
      throw new SketchError(`the solution of ${lesson.id} fails: ${sighting.fault}`);
    results.set(nameOf(lesson, check, trial.seed, frame), sighting);
  });
}

async function readExpected(
  lesson: Lesson,
  { seed, checks }: Trial,
  results: Map<string, Sighting>,
) {
  for (const name of checks.flatMap((check) =>
    check.frames.map((frame) => nameOf(lesson, check, seed, frame)),
  )) {
    const content = findFile(lesson.files, name);
    if (content === undefined) {
      throw new SketchError(
        `${lesson.id} has neither a solution nor ${name}; a new seed needs the solution`,
      );
    }
    if (name.endsWith('.png'))
      results.set(name, { picture: await decodePng(name, toBytes(content)) });
    else results.set(name, { values: decodeText(content).trim().split(/\s+/).map(Number) });
  }
}

/** What the solution gives, by the name of the file that holds it in a shared lesson. */
async function expectedResults(lesson: Lesson, seeds?: readonly number[]) {
  const results = new Map<string, Sighting>();
  for (const trial of trialsOf(lesson.checks.filter(needsSolution), seeds)) {
    if (lesson.solution) await runSolution(lesson, lesson.solution, trial, results);
    else await readExpected(lesson, trial, results);
  }
  return results;
}

function circumstances({ seeds, pad, files, kind }: Check, seed: number, frame: number): string {
  const held = pad.findLast((press) => press.frame <= frame)?.hold ?? [];
  const parts = [
    frame && kind !== 'size' && `in frame ${frame}`,
    (seeds.length > 1 || seed !== 1) && `with seed ${seed}`,
    held.length && `with ${held.join(' and ')} held`,
    ...Object.keys(files).map((name) => `with another ${name}`),
  ].filter(Boolean);
  return parts.length ? `${parts.join(', ')}: ` : '';
}

function judge(
  check: Check,
  { picture, values, figure, fault }: Sighting,
  expected?: Sighting,
): Partial<CheckResult> | undefined {
  if (fault) return { message: fault };
  if (picture && expected?.picture) return comparePictures(check, expected.picture, picture);
  if (values) return compareValues(check, check.equals ?? expected?.values ?? [], values);
  const over = (figure ?? 0) - (check.most ?? Infinity);
  if (over <= 0) return undefined;
  const unit = check.kind === 'size' ? 'bytes' : 'cycles';
  return {
    message: `it takes ${figure} ${unit}, which is ${over} over the budget of ${check.most}.`,
  };
}

export function unearned({ name, kind, points }: Check, message?: string): CheckResult {
  if (kind === 'eye') return { name, points: 0, outOf: 0, message };
  return { name, passed: false, points: 0, outOf: points, message };
}

/** Runs the solution once, and returns a function that checks any number of sketches against it. */
export async function lessonChecker(lesson: Lesson, { seeds, animates }: CheckOptions = {}) {
  const expected = await expectedResults(lesson, seeds);
  return async (sketch: Files): Promise<LessonResult> => {
    const results = new Map(lesson.checks.map((check) => [check, unearned(check)]));
    for (const trial of trialsOf(lesson.checks, seeds)) {
      const see = (check: Check, frame: number, sighting: Sighting) => {
        const result = results.get(check);
        if (!result) return;
        if (sighting.figure !== undefined)
          result.figure = Math.max(result.figure ?? 0, sighting.figure);
        if (sighting.animation) result.animation ??= sighting.animation;
        const off =
          !result.message &&
          judge(check, sighting, expected.get(nameOf(lesson, check, trial.seed, frame)));
        if (off)
          Object.assign(result, off, {
            message: circumstances(check, trial.seed, frame) + off.message,
          });
      };
      await observe(lesson, sketch, trial, see, animates);
    }
    const checks = [...results.values()].map((result) =>
      result.message || result.passed === undefined
        ? result
        : { ...result, passed: true, points: result.outOf },
    );
    return { id: lesson.id, passed: checks.every(({ message }) => !message), checks };
  };
}

/** The lesson's files for students: without the solution, and with what it gives. */
export async function shareLesson(lesson: Lesson): Promise<Files> {
  const { id, title, hints, checks } = lesson;
  const inputs = checks.flatMap(({ files }) => Object.values(files));
  if (inputs.some((path) => /^solution\//i.test(path))) {
    throw new SketchError(
      'a check takes a file from solution/, which is not shared; copy it to another folder',
    );
  }
  const kept = Object.entries(lesson.files).filter(
    ([name]) => !/^(solution\/|expected\/|lesson\.json$)/i.test(name),
  );
  const results = [...(await expectedResults(lesson))].map(([name, { picture, values }]) => [
    name,
    picture ? encodePng(picture) : `${values?.join('\n')}\n`,
  ]);
  const json = `${JSON.stringify({ id, title, hints, checks }, null, 2)}\n`;
  return Object.fromEntries([['lesson.json', json], ...kept, ...results]);
}
