import type { Exports, Pointer } from './exports.ts';
import type { Diagnostic, FileBytes, Picture, Position } from './types.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function toBytes(content: string | Uint8Array): Uint8Array {
  return typeof content === 'string' ? encoder.encode(content) : content;
}

/** One instance of a WebAssembly module, and the passing of values in and out of it. */
export class Core {
  readonly c: Exports;
  /** Room for the structure that a call fills in. The readers below take it from there. */
  readonly out: Pointer;

  constructor(instance: WebAssembly.Instance) {
    this.c = instance.exports as unknown as Exports;
    this.c._initialize();
    this.out = this.c.malloc(64);
  }

  /** Throws if the core could not allocate `pointer`. */
  allocated(pointer: Pointer): Pointer {
    if (!pointer) throw new RangeError('Microcade has run out of memory');
    return pointer;
  }

  /** Calls `use` with a terminated copy of `content` in the module's memory. */
  lend<T>(content: string | Uint8Array, use: (pointer: Pointer, size: number) => T): T {
    const bytes = toBytes(content);
    const pointer = this.allocated(this.c.malloc(bytes.length + 1));
    try {
      const copy = this.view(pointer, bytes.length + 1);
      copy.set(bytes);
      copy[bytes.length] = 0;
      return use(pointer, bytes.length);
    } finally {
      this.c.free(pointer);
    }
  }

  /** Valid until the next call into the module, which may move its memory. */
  view(pointer: Pointer, size?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.c.memory.buffer, pointer >>> 0, size);
  }

  string(pointer: Pointer): string {
    const rest = this.view(pointer);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  word(index: number): number {
    return new DataView(this.c.memory.buffer).getUint32(this.out + 4 * index, true);
  }

  /** An mc_bytes, not copied. */
  bytes(word = 0): Uint8Array<ArrayBuffer> {
    return this.view(this.word(word), this.word(word + 1));
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  /** A copy of an mc_picture. The pixels go into `buffer` if that has the right size. */
  picture(buffer?: ArrayBuffer): Picture {
    const [width, height] = [this.word(0), this.word(1)];
    const size = width * height * 4;
    const pixels = new Uint8ClampedArray(
      buffer?.byteLength === size ? buffer : new ArrayBuffer(size),
    );
    new Uint8Array(pixels.buffer).set(this.view(this.word(2), size));
    return { width, height, pixels };
  }

  position(word = 0): Position {
    const file = this.string(this.word(word));
    return { file, line: this.word(word + 1), column: this.word(word + 2) };
  }

  diagnostic(): Diagnostic {
    const severity = this.word(0) & 0xff ? 'error' : 'warning';
    return { severity, ...this.position(1), message: this.string(this.word(4)) };
  }

  /** Calls `fill` with 0, 1, 2... until it returns 0, and collects what `read` makes of each. */
  list<T>(fill: (index: number, out: Pointer) => number, read: (result: number) => T): T[] {
    const items: T[] = [];
    for (;;) {
      const result = fill(items.length, this.out);
      if (!result) return items;
      items.push(read(result));
    }
  }

  files(fill: (index: number, out: Pointer) => number): FileBytes {
    return Object.fromEntries(
      this.list(fill, () => [this.string(this.word(0)), this.bytes(1).slice()]),
    );
  }
}

/** Owns an object in a module's memory, which the garbage collector cannot see. */
export class Handle {
  static readonly #forgotten = new FinalizationRegistry<() => void>((free) => free());
  readonly #pointer: Pointer;
  #free?: () => void;

  constructor(pointer: Pointer, free: (pointer: Pointer) => void) {
    this.#pointer = pointer;
    this.#free = free.bind(undefined, pointer);
    Handle.#forgotten.register(this, this.#free, this);
  }

  /** @internal */
  get pointer(): Pointer {
    if (!this.#free) throw new Error('This object has been disposed of');
    return this.#pointer;
  }

  /** Frees the memory now. A second call does nothing. */
  dispose(): void {
    Handle.#forgotten.unregister(this);
    this.#free?.();
    this.#free = undefined;
  }
}
