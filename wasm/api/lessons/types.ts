import type { Files, Picture } from '../types.ts';

export type ValueType = 'u8' | 'i8' | 'u16' | 'i16' | 'u32' | 'i32' | 'f32';

/** lesson.schema.json describes each field. */
export interface Check {
  name: string;
  kind: 'picture' | 'memory' | 'register' | 'cycles' | 'size' | 'notes' | 'eye';
  points: number;
  frames: number[];
  seeds: number[];
  pad: { frame: number; hold: string[] }[];
  files: Record<string, string>;
  tolerance: number;
  region?: [x: number, y: number, width: number, height: number];
  outliers?: number;
  symbol?: string;
  memory?: string;
  address?: number;
  count?: number;
  register?: string;
  as?: ValueType;
  equals?: number[];
  processor?: string;
  export?: string;
  most?: number;
  par?: number;
}

export interface Lesson {
  id: string;
  title: string;
  hints: string[];
  checks: Check[];
  /** README.md. */
  text: string;
  starter: Files;
  /** Missing from a lesson that has been shared, which has its expected results instead. */
  solution?: Files;
  /** The whole folder. */
  files: Files;
}

export interface CheckResult {
  name: string;
  /** Missing for a check that is marked by eye. */
  passed?: boolean;
  points: number;
  outOf: number;
  /** What is off, in words. */
  message?: string;
  /** The cycles or bytes that were counted. */
  figure?: number;
  pictures?: { expected: Picture; actual: Picture; difference: Picture };
  values?: { expected: number[]; actual: number[] };
  /** A GIF, for a check that is marked by eye. */
  animation?: Uint8Array;
}

export interface LessonResult {
  id: string;
  passed: boolean;
  checks: CheckResult[];
}

/** One student's work. It is read only when its turn comes. */
export interface HandIn {
  /** Where it came from, which stands in for a name if it holds none. */
  source: string;
  read(): Promise<Files>;
}

export interface Grade {
  student: string;
  source: string;
  passed: boolean;
  points: number;
  outOf: number;
  /** Why the hand-in could not be graded at all. */
  fault?: string;
  lessons: LessonResult[];
}
