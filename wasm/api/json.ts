import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { SketchError } from './errors.ts';
import { decodeText } from './text.ts';
import type { Position } from './types.ts';

export interface JsonFile {
  root: Node;
  positionOf(offset: number): Position;
}

function describe({ error, offset }: ParseError, text: string): string {
  const found = text[offset] ?? '';
  if (/[“”‘’']/.test(found))
    return `JSON takes straight double quotes; write " in place of ${found}`;
  const words = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
  return `this is not JSON: ${words.toLowerCase()}`;
}

/** Reads a file that must hold one JSON object. Comments and trailing commas are let through. */
export function parseJsonObject(file: string, content: string | Uint8Array): JsonFile {
  // Text copied from a web page is indented with no-break spaces.
  const text = decodeText(content).replace(
    /("(?:\\.|[^"\\\n])*")|\u00a0/g,
    (_, text) => text ?? ' ',
  );
  const positionOf = (offset: number) => {
    const lines = text.slice(0, offset).split('\n');
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  };
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    throw new SketchError('this JSON nests too deeply', { file });
  }
  if (errors[0]) throw new SketchError(describe(errors[0], text), positionOf(errors[0].offset));
  if (root?.type !== 'object')
    throw new SketchError('this must be a JSON object, in { }', { file });
  return { root, positionOf };
}
