import { type Core, Handle } from './core.ts';
import type { Pointer } from './exports.ts';
import type { ConsoleName, Diagnostic, Picture, Position } from './types.ts';

const PAD_BITS = 16;

/** A machine's whole state at one moment. */
export class Snapshot extends Handle {}

function plainName(button: string): string {
  return button.toLowerCase().replace(/[\s_-]/g, '');
}

/** One console, running one program. The same program, seed and pad give the same bytes anywhere. */
export class Machine extends Handle {
  readonly console: ConsoleName;
  /** The pad's buttons, by their everyday names. */
  readonly buttons: readonly string[];
  /** @internal */
  readonly core: Core;
  readonly #buttonBits = new Map<string, number>();
  readonly #snapshots = new WeakSet<Snapshot>();

  /** @internal */
  constructor(core: Core, pointer: Pointer, console: ConsoleName, free = core.c.mc_machine_free) {
    super(pointer, free);
    this.core = core;
    this.console = console;
    const names = Array.from({ length: PAD_BITS }, (_, bit) => {
      const name = core.c.mc_machine_button(pointer, bit);
      return name ? core.string(name) : '';
    });
    this.buttons = names.filter(Boolean);
    for (const name of this.buttons) this.#buttonBits.set(plainName(name), names.indexOf(name));
  }

  /** How many frames have finished. */
  get frame(): number {
    return this.core.c.mc_machine_frame(this.pointer);
  }

  /** Frames a second on the real console. */
  get frameRate(): number {
    return this.core.c.mc_machine_frame_rate(this.pointer);
  }

  /** Run-time errors, and hardware notes as warnings. */
  get diagnostics(): Diagnostic[] {
    return this.core.list(
      (index, out) => this.core.c.mc_machine_diagnostic(this.pointer, index, out),
      () => this.core.diagnostic(),
    );
  }

  /** Each register's width in bits, by name. */
  get registers(): Record<string, number> {
    return this.#sizes(this.core.c.mc_machine_register_name);
  }

  /** Each memory's size in bytes, by name. */
  get memories(): Record<string, number> {
    return this.#sizes(this.core.c.mc_machine_memory_name);
  }

  /** Runs some frames. False if the sketch has failed; `diagnostics` then says why. */
  run(frames = 1): boolean {
    for (let done = 0; done < frames; done++) {
      if (!this.core.c.mc_machine_run_frame(this.pointer)) return false;
    }
    return true;
  }

  hasButton(name: string): boolean {
    return this.#buttonBits.has(plainName(name));
  }

  /** Holds these buttons, in any case, and releases the rest. */
  setPad(buttons: Iterable<string>): void {
    let bits = 0;
    for (const button of buttons) {
      const bit = this.#buttonBits.get(plainName(button));
      if (bit === undefined) throw this.#unknown('button', button, this.buttons);
      bits |= 1 << bit;
    }
    this.core.c.mc_machine_set_pad(this.pointer, bits);
  }

  /** The last finished frame. The pixels go into `buffer` if that has the right size. */
  picture(buffer?: ArrayBuffer): Picture {
    this.core.c.mc_machine_picture(this.core.out, this.pointer);
    return this.core.picture(buffer);
  }

  /** What the sketch has printed since the last call. */
  takeOutput(): string {
    this.core.c.mc_machine_take_output(this.core.out, this.pointer);
    return this.core.text();
  }

  register(name: string): bigint {
    const { core } = this;
    if (!core.lend(name, (at) => core.c.mc_machine_get(this.pointer, at, core.out))) {
      throw this.#unknown('register', name, Object.keys(this.registers));
    }
    return [3, 2, 1, 0].reduce((value, word) => (value << 32n) | BigInt(core.word(word)), 0n);
  }

  /** A copy of a memory, or of a part of it, in the order that the console's CPU sees. */
  memory(name: string, address = 0, size?: number): Uint8Array {
    const { core } = this;
    if (!core.lend(name, (at) => core.c.mc_machine_memory(this.pointer, at, core.out))) {
      throw this.#unknown('memory', name, Object.keys(this.memories));
    }
    const whole = core.bytes();
    const end = size === undefined ? whole.length : address + size;
    if (!(address >= 0 && address <= end && end <= whole.length)) {
      throw new RangeError(`That range is not inside ${name}, which has ${whole.length} bytes`);
    }
    return whole.slice(address, end);
  }

  /** The line that last wrote the word at a byte address, if that is known. */
  origin(memory: string, address: number): Position | undefined {
    const { core } = this;
    const find = (name: Pointer) => core.c.mc_machine_origin(this.pointer, name, address, core.out);
    return core.lend(memory, find) ? core.position() : undefined;
  }

  snapshot(): Snapshot {
    const { c } = this.core;
    const pointer = this.core.allocated(c.mc_snapshot_take(this.pointer));
    const snapshot = new Snapshot(pointer, c.mc_snapshot_free);
    this.#snapshots.add(snapshot);
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    if (!this.#snapshots.has(snapshot)) throw new Error('This snapshot is of another machine');
    this.core.c.mc_snapshot_restore(this.pointer, snapshot.pointer);
  }

  #sizes(nameAt: (machine: Pointer, index: number, out: Pointer) => Pointer) {
    const entries = this.core.list(
      (index, out) => nameAt(this.pointer, index, out),
      (name) => [this.core.string(name), this.core.word(0)] as const,
    );
    return Object.fromEntries(entries);
  }

  #unknown(kind: string, name: string, known: readonly string[]): RangeError {
    return new RangeError(
      `the ${this.console} has no ${kind} "${name}"; it has ${known.join(', ')}`,
    );
  }
}
