// `microcade/lessons`: checks, hand-ins and grading. docs/teaching.md describes them.
export { type CheckOptions, lessonChecker, shareLesson } from './checker.ts';
export { type Graded, Grader, type GraderPool, type GradingOptions, gradeAll } from './grading.ts';
export { findHandIns, makeHandIn } from './handins.ts';
export { readCourse, readLesson } from './lesson.ts';
export { firstProblem, gradesAsCsv, gradeTable, REPORT_START, reportEnd } from './report.ts';
export type * from './types.ts';
