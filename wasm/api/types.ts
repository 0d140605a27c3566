export type ConsoleName = 'ps2' | 'n64' | 'md';

/** A sketch's files, by their paths. A string is stored as UTF-8. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/** Files as bytes, exactly as they were saved. */
export type FileBytes = Record<string, Uint8Array>;

/** Lines and columns count from 1. `file` is empty for what has no place in the source. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  severity: 'error' | 'warning';
  message: string;
}

/** Rows of R, G, B, A bytes, one for each of the console's pixels. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}
