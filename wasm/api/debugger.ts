import type * as Answers from './answers.ts';
import type { Core } from './core.ts';
import type { Pointer } from './exports.ts';
import { Machine } from './machine.ts';
import type { ConsoleName, Picture } from './types.ts';

// In the order of mc_move and mc_scrub.
const MOVES = ['instruction', 'line', 'over', 'out', 'stop'] as const;
const SCRUBS = ['primitive', 'command', 'scanline', 'step'] as const;

export type Move = (typeof MOVES)[number];
export type ScrubUnit = (typeof SCRUBS)[number];

export interface Watchpoint {
  memory: string;
  address: number;
  size: number;
}

/**
 * A machine that remembers its past. Questions are about the frame that it ran last, or that
 * failed. Each runs that frame again, and leaves the machine as it was.
 */
export class Debugger extends Machine {
  readonly #debugger: Pointer;

  /** @internal */
  constructor(core: Core, pointer: Pointer, console: ConsoleName) {
    const { mc_debugger_free, mc_debugger_machine } = core.c;
    super(core, mc_debugger_machine(pointer), console, mc_debugger_free.bind(undefined, pointer));
    this.#debugger = pointer;
  }

  /** Also ends early, with `cursor` set, in a frame that meets a breakpoint or a watchpoint. */
  override run(frames = 1): boolean {
    for (let done = 0; done < frames; done++) {
      if (!this.core.c.mc_debugger_run_frame(this.#self)) return false;
      if (this.cursor !== undefined) break;
    }
    return true;
  }

  override restore(): never {
    throw new Error('A debugger goes back by seek(), and takes no snapshot');
  }

  /** Goes to any frame, with the pad as it was. It stops short after running `mostFrames`. */
  seek(frame: number, mostFrames = 2 ** 32 - 1): boolean {
    if (!Number.isInteger(frame) || frame < 0) throw new RangeError('A frame is a whole number');
    return Boolean(this.core.c.mc_debugger_seek(this.#self, frame, mostFrames));
  }

  /** Replaces all breakpoints and watchpoints. */
  setStops(stops: Iterable<Answers.Line | Watchpoint>): void {
    const { c } = this.core;
    c.mc_debugger_clear_stops(this.#self);
    for (const stop of stops) {
      if ('file' in stop) {
        this.core.lend(stop.file, (file) => c.mc_debugger_break_at(this.#self, file, stop.line));
      } else {
        const { memory, address, size } = stop;
        this.core.lend(memory, (name) => c.mc_debugger_watch(this.#self, name, address, size));
      }
    }
  }

  /** The number of the instruction that is about to run, or nothing at the frame's end. */
  get cursor(): number | undefined {
    const step = this.core.c.mc_debugger_cursor(this.#self);
    return step < 0 ? undefined : step;
  }

  set cursor(step: number | undefined) {
    this.#read(this.core.c.mc_debugger_set_cursor(this.#self, step ?? -1));
  }

  /** Moves the cursor, into another frame if need be. False if there was nowhere to go. */
  step(move: Move = 'line', { backwards = false } = {}): boolean {
    const { c } = this.core;
    return this.#read(c.mc_debugger_move(this.#self, indexIn(MOVES, move), Number(backwards)));
  }

  /** Every fragment that touched a pixel, and where each came from. */
  pick(x: number, y: number): Answers.PixelHistory {
    const history = this.#read<Answers.PixelHistory | undefined>(
      this.core.c.mc_debugger_pick(this.#self, x, y),
    );
    if (history) return history;
    const { width, height } = this.picture();
    throw new RangeError(`(${x}, ${y}) is outside the picture, which is ${width}×${height}`);
  }

  linePixels({ file, line }: Answers.Line): Answers.LinePixels {
    const ask = (name: Pointer) => this.core.c.mc_debugger_line_pixels(this.#self, name, line);
    return this.#read(this.core.lend(file, ask));
  }

  /** What drew nothing, and why. */
  absences(): Answers.Absence[] {
    return this.#read(this.core.c.mc_debugger_absences(this.#self));
  }

  /** The picture after the first `count` of something, and the line of the last of them. */
  partialPicture(by: ScrubUnit, count: number): { picture: Picture; line?: Answers.Line } {
    const { c } = this.core;
    return this.#read(c.mc_debugger_partial_picture(this.#self, indexIn(SCRUBS, by), count));
  }

  commands(first = 0, count = 100): Answers.Command[] {
    return this.#read(this.core.c.mc_debugger_commands(this.#self, first, count));
  }

  geometry(): Answers.Geometry {
    return this.#read(this.core.c.mc_debugger_geometry(this.#self));
  }

  profile(): Answers.Profile {
    return this.#read(this.core.c.mc_debugger_profile(this.#self));
  }

  /** The program's labels and variables. */
  symbols(): Answers.NamedPlace[] {
    return this.#read(this.core.c.mc_debugger_symbols(this.#self));
  }

  /** A PS2 sketch's pairs, with the lines that they came from. */
  listing(): Answers.Instruction[] {
    return this.#read(this.core.c.mc_debugger_listing(this.#self));
  }

  /** Registers, variables and the pipeline at the cursor. */
  moment(): Answers.Moment {
    return this.#read(this.core.c.mc_debugger_moment(this.#self));
  }

  /** Rows of 16 bytes at the cursor, with their symbols and who wrote them. */
  memoryRows(memory: string, address: number, count: number): Answers.MemoryRow[] {
    const ask = (name: Pointer) => this.core.c.mc_debugger_memory(this.#self, name, address, count);
    return this.#read(this.core.lend(memory, ask));
  }

  /** The titles that `inspect` takes on this console. */
  inspectors(): string[] {
    return this.#read(this.core.c.mc_debugger_inspect(this.#self, 0));
  }

  inspect(title: string): Answers.Section[] {
    return this.#read(
      this.core.lend(title, (at) => this.core.c.mc_debugger_inspect(this.#self, at)),
    );
  }

  get #self(): Pointer {
    // The machine's pointer throws once it has been disposed of.
    return this.pointer && this.#debugger;
  }

  #read<T>(answer: Pointer): T {
    const { core } = this;
    const text = core.string(core.allocated(answer));
    const withPictures = (key: string, value: unknown) => {
      if (key !== 'picture') return value;
      core.c.mc_debugger_picture(core.out, this.#self, Number(value));
      return core.picture();
    };
    if (!text) return undefined as T;
    return JSON.parse(text, text.includes('"picture":') ? withPictures : undefined);
  }
}

function indexIn(names: readonly string[], name: string): number {
  if (!names.includes(name)) throw new RangeError(`"${name}" is not one of ${names.join(', ')}`);
  return names.indexOf(name);
}
