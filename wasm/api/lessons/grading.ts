// Grades hand-ins in workers, which the host starts.
import { messageOf } from '../errors.ts';
import { resetCore } from '../modules.ts';
import type { Files } from '../types.ts';
import { type CheckOptions, lessonChecker, unearned } from './checker.ts';
import { sketchFor, studentOf } from './handins.ts';
import { reportSection } from './report.ts';
import type { Grade, HandIn, Lesson, LessonResult } from './types.ts';

export interface GradingOptions extends Pick<CheckOptions, 'seeds'> {
  /** Also make each student's part of the HTML report. */
  reports?: boolean;
}

export interface Graded {
  grade: Grade;
  section: string;
}

// Every run has a budget, so only a sketch that is slow in each of many frames comes this far.
const SECONDS_FOR_A_LESSON = 60;

function failedLesson({ id, checks }: Lesson, message: string): LessonResult {
  return { id, passed: false, checks: checks.map((check) => unearned(check, message)) };
}

function summedUp(
  student: string,
  source: string,
  lessons: LessonResult[],
  reports = false,
  fault?: string,
): Graded {
  const checks = lessons.flatMap((lesson) => lesson.checks);
  const sum = (key: 'points' | 'outOf') => checks.reduce((total, check) => total + check[key], 0);
  const passed = lessons.every((lesson) => lesson.passed);
  const grade = {
    student,
    source,
    passed,
    points: sum('points'),
    outOf: sum('outOf'),
    fault,
    lessons,
  };
  const section = reports ? reportSection(grade) : '';
  // Pictures are large, and a batch keeps every grade.
  for (const check of checks) check.pictures = check.animation = undefined;
  return { grade, section };
}

/** What a worker exposes. */
export class Grader {
  #lessons: { lesson: Lesson; check: Awaited<ReturnType<typeof lessonChecker>> }[] = [];
  #reports = false;

  async prepare(lessons: Lesson[], { seeds, reports = false }: GradingOptions): Promise<void> {
    this.#reports = reports;
    for (const lesson of lessons) {
      this.#lessons.push({
        lesson,
        check: await lessonChecker(lesson, { seeds, animates: reports }),
      });
    }
  }

  async grade(source: string, files: Files): Promise<Graded> {
    const results: LessonResult[] = [];
    for (const { lesson, check } of this.#lessons) {
      const sketch = sketchFor(files, lesson, this.#lessons.length === 1);
      const crashed = (error: unknown) => {
        resetCore();
        return failedLesson(lesson, `the core stopped: ${messageOf(error)}`);
      };
      results.push(
        sketch ? await check(sketch).catch(crashed) : failedLesson(lesson, 'not handed in'),
      );
    }
    return summedUp(studentOf(files) || source, source, results, this.#reports);
  }
}

export interface GraderPool {
  size: number;
  start(): Promise<{ grader: Pick<Grader, 'prepare' | 'grade'>; stop(): void }>;
}

async function withDeadline<T>(work: Promise<T>, seconds: number, giveUp: () => void): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      giveUp();
      reject(new Error(`it ran past the limit of ${seconds} seconds`));
    }, 1000 * seconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** The grades come in the order of the hand-ins. `onGraded` hears of each as it is finished. */
export async function gradeAll(
  lessons: Lesson[],
  handIns: HandIn[],
  pool: GraderPool,
  options: GradingOptions & { onGraded?(graded: Graded, done: number): void },
): Promise<Grade[]> {
  const { seeds, reports, onGraded } = options;
  const [grades, queue] = [new Array<Grade>(handIns.length), handIns.entries()];
  let done = 0;
  const lane = async () => {
    let worker: Awaited<ReturnType<GraderPool['start']>> | undefined;
    const stop = () => {
      worker?.stop();
      worker = undefined;
    };
    try {
      for (const [index, { source, read }] of queue) {
        if (!worker) {
          worker = await pool.start();
          await worker.grader.prepare(lessons, { seeds, reports });
        }
        const { grader } = worker;
        const graded = await read()
          .then((files) =>
            withDeadline(grader.grade(source, files), SECONDS_FOR_A_LESSON * lessons.length, stop),
          )
          .catch((error) => {
            const fault = messageOf(error);
            return summedUp(
              source,
              source,
              lessons.map((lesson) => failedLesson(lesson, fault)),
              reports,
              fault,
            );
          });
        grades[index] = graded.grade;
        onGraded?.(graded, ++done);
      }
    } finally {
      stop();
    }
  };
  await Promise.all(Array.from({ length: Math.min(pool.size, handIns.length) }, lane));
  return grades;
}
