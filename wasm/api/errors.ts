import type { Diagnostic, Position } from './types.ts';

/** Something is wrong with a sketch, a link or a zip. The message is meant for its author. */
export class SketchError extends Error {
  override name = 'SketchError';
  readonly diagnostic: Diagnostic;

  constructor(message: string, position?: Partial<Position>) {
    super(message);
    const line = position?.file ? 1 : 0;
    this.diagnostic = { severity: 'error', file: '', line, column: line, ...position, message };
  }
}

/** `FILE:LINE:COLUMN: error: text`, as compilers write it. */
export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  return `${file ? `${file}:${line}:${column}` : 'microcade'}: ${severity}: ${message}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
