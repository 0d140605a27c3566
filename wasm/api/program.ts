import { type Core, Handle } from './core.ts';
import { Debugger } from './debugger.ts';
import { formatDiagnostic, SketchError } from './errors.ts';
import type { Pointer } from './exports.ts';
import { Machine } from './machine.ts';
import { loadCore } from './modules.ts';
import { decodePictures } from './pictures.ts';
import { readSettings } from './settings.ts';
import { consoleOf, withSketch } from './sketch.ts';
import type { ConsoleName, Diagnostic, FileBytes, Files } from './types.ts';

export interface BuildOptions {
  /** Seeds `rand()` and the PS2 harness's random word. The default is 1. */
  seed?: number;
  /** Settings that replace those of sketch.json. */
  settings?: Readonly<Record<string, string>>;
}

export interface StartOptions {
  /**
   * Remember the line that wrote each word of memory, which puts run-time errors and hardware
   * notes at their lines. It is on by default; a machine that only plays is smaller without.
   */
  origins?: boolean;
}

interface Built {
  console: ConsoleName;
  core: Core;
  handle: Handle;
}

/** A sketch after its build, with or without errors. */
export class Program {
  /** Undefined if the sketch does not tell. */
  readonly console: ConsoleName | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** What the sketch printed while it was built. */
  readonly output: string = '';
  readonly #built?: Built;

  /** @internal */
  constructor(outcome: Built | Diagnostic) {
    if ('severity' in outcome) {
      this.diagnostics = [outcome];
      return;
    }
    const { core, handle } = outcome;
    this.#built = outcome;
    this.console = outcome.console;
    this.diagnostics = core.list(
      (index, out) => core.c.mc_program_diagnostic(handle.pointer, index, out),
      () => core.diagnostic(),
    );
    core.c.mc_program_output(core.out, handle.pointer);
    this.output = core.text();
  }

  /** Whether it has no errors, and so can start. */
  get ok(): boolean {
    return this.diagnostics.every(({ severity }) => severity !== 'error');
  }

  /** A new machine, before its first frame. Any number can live at once. */
  start({ origins = true }: StartOptions = {}): Machine {
    const { core, handle, console } = this.#usable();
    const pointer = core.c.mc_machine_start(handle.pointer, Number(origins));
    return new Machine(core, core.allocated(pointer), console);
  }

  /** A new machine that can go back in time, and say where each pixel came from. */
  debug(): Debugger {
    const { core, handle, console } = this.#usable();
    return new Debugger(core, core.allocated(core.c.mc_debugger_start(handle.pointer)), console);
  }

  /** Where a variable or a label lies, in bytes. The size is 0 if the source does not tell. */
  symbol(name: string): { memory: string; address: number; size: number } | undefined {
    const { core, handle } = this.#usable();
    if (!core.lend(name, (at) => core.c.mc_program_symbol(handle.pointer, at, core.out))) return;
    return { memory: core.string(core.word(0)), address: core.word(1), size: core.word(2) };
  }

  /** The files for a real console. */
  exports(): FileBytes {
    const { core, handle } = this.#usable();
    return core.files((index, out) => core.c.mc_program_export(handle.pointer, index, out));
  }

  /** Frees the program. Its machines go on working. */
  dispose(): void {
    this.#built?.handle.dispose();
  }

  #usable(): Built {
    if (this.ok && this.#built) return this.#built;
    throw new Error(`The sketch has errors:\n${this.diagnostics.map(formatDiagnostic).join('\n')}`);
  }
}

const caches = new WeakMap<Core, Pointer>();

function cacheOf(core: Core): Pointer {
  const cache = caches.get(core) ?? core.c.mc_cache_new();
  caches.set(core, cache);
  return cache;
}

/** Builds a sketch. Its mistakes do not throw: they are the program's diagnostics. */
export async function build(
  files: Files,
  { seed = 1, settings = {} }: BuildOptions = {},
): Promise<Program> {
  try {
    const console = await consoleOf(files);
    const [core, pictures] = await Promise.all([loadCore(console), decodePictures(files)]);
    const decoded = { files, pictures, settings: readSettings(files) };
    for (const [key, value] of Object.entries(settings))
      decoded.settings.set(key, { value, line: 0 });
    const pointer = withSketch(core, decoded, (at) => core.c.mc_build(at, seed, cacheOf(core)));
    const handle = new Handle(core.allocated(pointer), core.c.mc_program_free);
    return new Program({ console, core, handle });
  } catch (error) {
    if (error instanceof SketchError) return new Program(error.diagnostic);
    throw error;
  }
}

/** Our own files, which a sketch for this console can include. */
export async function sdkFiles(console: ConsoleName): Promise<FileBytes> {
  const core = await loadCore(console);
  return core.lend(console, (name) => core.files((i, out) => core.c.mc_sdk_file(name, i, out)));
}
