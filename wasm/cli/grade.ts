// What `check` and `share` do. It loads only for them, so that other commands start sooner.
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { type Transferable, Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import { isLink, makeLink, makeZip, readLink } from 'microcade';
import * as lessons from 'microcade/lessons';
import { entriesAt, readSketch, writeFile, writeFolder } from './disk.ts';
import { asOneLine, Progress, print, printJson, UsageError } from './terminal.ts';

export interface CheckOptions {
  csv?: string;
  html?: string;
  json?: boolean;
  seed?: number[];
}

const pool: lessons.GraderPool = {
  size: Math.min(availableParallelism(), 8),
  async start() {
    const { port1, port2 } = new MessageChannel();
    const transferList = [port2 as unknown as Transferable];
    const worker = new Worker(path.join(import.meta.dirname, 'grader.js'), {
      workerData: port2,
      transferList,
    });
    return { grader: wrap<lessons.Grader>(port1), stop: () => worker.terminate() };
  },
};

async function readCourse(source: string): Promise<lessons.Lesson[]> {
  const name = fs.existsSync(source) ? path.parse(path.resolve(source)).name : undefined;
  return lessons.readCourse(await readSketch(source), name);
}

async function handInsAt(source: string, course: lessons.Lesson[]): Promise<lessons.HandIn[]> {
  if (!fs.existsSync(source) && isLink(source)) {
    return [{ source: 'a link', read: async () => (await readLink(source)).files }];
  }
  return lessons.findHandIns(source, entriesAt(source), course);
}

function printTable(course: lessons.Lesson[], grades: lessons.Grade[]): void {
  const marks = ({ checks }: lessons.LessonResult) =>
    checks.map(({ passed, points }) => (passed === undefined ? '?' : points)).join(' ');
  const rows = grades.map((grade) => [
    asOneLine(grade.student),
    `${grade.points}/${grade.outOf}`,
    grade.lessons.map(marks).join(' | '),
    grade.passed ? 'passed' : asOneLine(lessons.firstProblem(grade)),
  ]);
  rows.unshift([
    'Student',
    'Points',
    course.length > 1 ? 'Checks, lesson by lesson' : 'Checks',
    'Result',
  ]);
  const widths = [0, 1, 2].map((column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  for (const row of rows)
    print(`${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}\n`);
}

export async function check(source: string, submissions: string[], options: CheckOptions) {
  const { csv, html, seed: seeds } = options;
  const course = await readCourse(source);
  const handIns: lessons.HandIn[] = [];
  for (const submission of submissions) handIns.push(...(await handInsAt(submission, course)));
  if (!handIns.length) throw new UsageError('there are no hand-ins there');

  const progress = new Progress('hand-ins', handIns.length);
  if (html) writeFile(html, lessons.REPORT_START);
  const onGraded = ({ section }: lessons.Graded, done: number) => {
    if (html) fs.appendFileSync(html, section);
    progress.update(done);
  };
  const grades = await lessons.gradeAll(course, handIns, pool, {
    seeds,
    reports: !!html,
    onGraded,
  });
  progress.clear();

  if (html) fs.appendFileSync(html, lessons.reportEnd(course, grades));
  if (csv) writeFile(csv, lessons.gradesAsCsv(course, grades));
  if (options.json) printJson(grades);
  else printTable(course, grades);
  if (!grades.every(({ passed }) => passed)) process.exitCode = 1;
}

export async function share(
  source: string,
  options: { base: string; out?: string; force?: boolean },
) {
  const [lesson, ...others] = await readCourse(source);
  if (!lesson || others.length)
    throw new UsageError('this is a course; share one lesson at a time');
  const files = await lessons.shareLesson(lesson);
  if (!options.out) return print(`${await makeLink(files, options.base)}\n`);
  writeFolder(
    path.dirname(options.out),
    { [path.basename(options.out)]: makeZip(files) },
    options.force,
  );
}
