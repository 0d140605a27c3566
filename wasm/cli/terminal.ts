import { type Diagnostic, formatDiagnostic } from 'microcade';

/** The command was called wrongly, which is exit status 2. */
export class UsageError extends Error {}

/** Runs something whose range errors come from the command's arguments. */
export function asUsage<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? new UsageError(error.message) : error;
  }
}

function escapeCharacter(character: string): string {
  return `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/** A stranger's text must not steer the terminal, so control characters are spelt out. */
function asPlainText(text: string): string {
  return text.replace(/(?!\t|\n|\r\n)\p{Cc}/gu, escapeCharacter);
}

export function asOneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, escapeCharacter);
}

export function print(text: string): void {
  if (text) process.stdout.write(asPlainText(text));
}

export function printJson(value: unknown): void {
  const spelt = (character: string) => escapeCharacter(character).replace('x', 'u00');
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, spelt)}\n`);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) {
    console.error('%s', asOneLine(formatDiagnostic(diagnostic)));
  }
}

const QUIET_MILLISECONDS = 1000;

/** Shows how far long work has come, on a terminal and only once it has taken a while. */
export class Progress {
  #nextAt = performance.now() + QUIET_MILLISECONDS;
  #shown = false;

  constructor(
    readonly unit: string,
    readonly total: number,
  ) {}

  update(done: number): void {
    if (!process.stderr.isTTY || performance.now() < this.#nextAt) return;
    this.#nextAt = performance.now() + 100;
    this.#shown = true;
    const bar = '#'.repeat(Math.round((20 * done) / this.total)).padEnd(20, '.');
    process.stderr.write(`\r[${bar}] ${done} of ${this.total} ${this.unit}`);
  }

  clear(): void {
    if (this.#shown) process.stderr.write('\r\x1b[K');
    this.#shown = false;
  }
}
