// Hands a sketch to the core.
import { type Core, toBytes } from './core.ts';
import { SketchError } from './errors.ts';
import type { Pointer } from './exports.ts';
import { checkSketchSize } from './limits.ts';
import { loadCore } from './modules.ts';
import { readSettings, type Setting } from './settings.ts';
import { decodeText, isText } from './text.ts';
import type { ConsoleName, Files, Picture } from './types.ts';

/** Files, and what the host has decoded from them. */
export interface DecodedSketch {
  files: Files;
  settings?: Map<string, Setting>;
  pictures?: Map<string, Picture>;
}

function nameFault(core: Core, sketch: Pointer, name: string): string | undefined {
  if (name.includes('\0')) return 'a file name cannot hold a control character';
  const fault = core.lend(name, (pointer) => core.c.mc_sketch_name_fault(sketch, pointer));
  return fault ? core.string(fault) : undefined;
}

function addFile(core: Core, sketch: Pointer, file: string, bytes: Uint8Array, picture?: Picture) {
  const { c } = core;
  const fault = nameFault(core, sketch, file);
  if (fault) throw new SketchError(fault, { file });
  let added = core.lend(file, (name) =>
    core.lend(bytes, (at, size) => c.mc_sketch_add_file(sketch, name, at, size)),
  );
  if (isText(file)) {
    added &&= core.lend(decodeText(bytes), (at, size) => c.mc_sketch_set_text(sketch, at, size));
  }
  if (picture) {
    added &&= core.lend(new Uint8Array(picture.pixels.buffer), (at) =>
      c.mc_sketch_set_picture(sketch, at, picture.width, picture.height),
    );
  }
  if (!added) throw new SketchError('decoded, the sketch passes the limit of 192 MiB', { file });
}

/** Calls `use` with the sketch as an mc_sketch. */
export function withSketch<T>(core: Core, decoded: DecodedSketch, use: (sketch: Pointer) => T): T {
  const files = Object.entries(decoded.files).map(([name, file]) => [name, toBytes(file)] as const);
  checkSketchSize(
    files.length,
    files.reduce((sum, [, bytes]) => sum + bytes.length, 0),
  );
  const sketch = core.allocated(core.c.mc_sketch_new());
  try {
    for (const [name, bytes] of files) {
      addFile(core, sketch, name, bytes, decoded.pictures?.get(name));
    }
    for (const [key, { value, line }] of decoded.settings ?? []) {
      core.lend(key, (k) => core.lend(value, (v) => core.c.mc_sketch_set(sketch, k, v, line)));
    }
    return use(sketch);
  } finally {
    core.c.mc_sketch_free(sketch);
  }
}

/** The console that sketch.json names or the files tell. Throws a `SketchError` if neither does. */
export async function consoleOf(files: Files): Promise<ConsoleName> {
  const core = await loadCore('sketch');
  return withSketch(core, { files, settings: readSettings(files) }, (sketch) => {
    const name = core.c.mc_sketch_console(sketch, core.out);
    if (name) return core.string(name) as ConsoleName;
    const { message, file, line, column } = core.diagnostic();
    throw new SketchError(message, { file, line, column });
  });
}

/** Why a file of this name cannot join `files`, or nothing if it can. */
export async function fileNameFault(files: Files, name: string): Promise<string | undefined> {
  const core = await loadCore('sketch');
  const empty = Object.fromEntries(Object.keys(files).map((other) => [other, '']));
  return withSketch(core, { files: empty }, (sketch) => nameFault(core, sketch, name));
}
