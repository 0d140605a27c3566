// What the lesson player asks of the worker.
import type { Files } from 'microcade';
import { type Lesson, lessonChecker, readLesson, shareLesson } from 'microcade/lessons';

export { Grader, makeHandIn, readLesson } from 'microcade/lessons';

export async function check(lesson: Lesson, sketch: Files) {
  return (await lessonChecker(lesson))(sketch);
}

/** The students' copy of a lesson that is worth setting. */
export async function share(files: Files): Promise<Files> {
  const lesson = readLesson(files);
  const checkSketch = await lessonChecker(lesson);
  const starter = await checkSketch(lesson.starter);
  if (starter.passed)
    throw new Error('the starter passes already; mark lines that change the picture');
  return shareLesson(lesson);
}
