// What the debugger says. core/debug writes these as JSON.
import type { Picture } from './types.ts';

export interface Line {
  file: string;
  line: number;
  /** If it lies in a macro of the sketch: the line outside macros that called that. */
  calledAt?: Line;
}

export type Rgb = [red: number, green: number, blue: number];

/** Where something lies, if it lies in a memory. */
export interface Place {
  memory?: string;
  address?: number;
  symbol?: string;
}

export interface NamedPlace {
  name: string;
  memory: string;
  address: number;
  line?: Line;
}

export interface Field {
  name: string;
  value: string;
  about?: string;
}

/** A GIF quadword, a display list command, an RDP command or a write to the VDP. */
export interface Command extends Place {
  stream: string;
  name: string;
  /** The line that wrote it, and the line that sent it. */
  line?: Line;
  issuer?: Line;
  fields: Field[];
}

/** Data that a primitive was made from, and the line that last wrote that. */
export interface Source extends Place {
  role: string;
  /** Which of the primitive's, from 1. */
  vertex?: number;
  line?: Line;
}

/** The way from a primitive back to the lines that made it. */
export interface Chain {
  /** The command that drew it, and then the one that made that. */
  commands: Command[];
  /** In pixels of the picture. */
  vertices: [x: number, y: number, z: number][];
  sources: Source[];
}

export interface Fragment extends Chain {
  shape: string;
  /** The test that it failed. */
  rejected?: string;
  /** The pixel afterwards. */
  colour: Rgb;
  stages: { name: string; values: number[] }[];
  equations: Field[];
}

export interface PixelHistory {
  x: number;
  y: number;
  frame: number;
  colour: Rgb;
  /** In the order of drawing. */
  fragments: Fragment[];
  /** How many more came before the last 256. */
  earlier: number;
}

export interface LinePixels {
  /** White: opaque where the line's work shows, and half clear where it was drawn over. */
  picture: Picture;
  primitives: number;
  pixels: number;
}

/** Primitives of one line that left no mark, for one reason. The chain is the first one's. */
export interface Absence extends Chain {
  shape: string;
  reason: string;
  line?: Line;
  count: number;
}

export interface Budget {
  name: string;
  cycles: number;
  /** What a real console has in one frame. */
  limit: number;
  isEstimate: boolean;
}

export interface LineCost {
  line: Line;
  runs: number;
  /** With the stalls. C has none. */
  cycles?: number;
  stalls: number;
}

export interface Profile {
  steps: number;
  commands: number;
  primitives: number;
  scanlines: number;
  /** The frame has done more than the debugger keeps, so its lists stop early. */
  isCutShort: boolean;
  budgets: Budget[];
  lines: LineCost[];
}

export interface Instruction {
  processor: 'c' | 'vu1' | 'rsp' | 'm68k';
  address: number;
  /** A tab divides the halves of a VU pair. */
  text: string;
  lines: Line[];
}

export interface PipelineStep extends Instruction {
  step: number;
  /** When it arrives. It issues `stall` cycles later. */
  cycle: number;
  stall: number;
  waitsFor?: string;
  cause?: Line;
}

export interface Variable {
  name: string;
  type: string;
  value: string;
  isLocal: boolean;
  /** 0 if it has no address. */
  pointer: number;
  size: number;
}

export interface Moment {
  frame: number;
  /** Missing at the frame's end. */
  step?: number;
  registers: { name: string; bits: number; words: number[] }[];
  variables: Variable[];
  /** The user's names for registers. `words` has a bit for each word that the name holds. */
  aliases: { name: string; register: string; words: number }[];
  /** The steps around this one. */
  pipeline: PipelineStep[];
}

export interface MemoryRow extends Required<Omit<Place, 'symbol'>> {
  symbol?: string;
  bytes: number[];
  /** One for each four bytes. */
  writers: { line?: Line }[];
}

export type Section = { title: string } & (
  | { picture: Picture }
  | { fields: Field[] }
  | { columns: string[]; rows: { cells: string[]; line?: Line }[] }
);

export interface Geometry {
  width: number;
  height: number;
  /** `w` is the distance from the eye, or 0 where the chip does not know it. */
  primitives: {
    isDrawn: boolean;
    colour: Rgb;
    vertices: [x: number, y: number, z: number, w: number][];
  }[];
  /** The tangents of half the view's angles, across and up. */
  lens?: [number, number];
  /** Directions are right, up and away from the eye. */
  lights?: { colour: Rgb; direction: [number, number, number] }[];
}
