// Runs a sketch as a check asks, and notes what the check looks at.
import type { Debugger } from '../debugger.ts';
import { formatDiagnostic, messageOf } from '../errors.ts';
import { findFile } from '../folder.ts';
import { GifRecorder } from '../gif.ts';
import type { Machine } from '../machine.ts';
import { build, type Program } from '../program.ts';
import { readSettings } from '../settings.ts';
import type { Files, Picture } from '../types.ts';
import type { Check, Lesson, ValueType } from './types.ts';

/** What was seen after one frame. */
export interface Sighting {
  picture?: Picture;
  values?: number[];
  figure?: number;
  /** Why there was nothing to see, or the first hardware note. */
  fault?: string;
  animation?: Uint8Array;
}

const READERS = {
  u8: 'getUint8',
  i8: 'getInt8',
  u16: 'getUint16',
  i16: 'getInt16',
  u32: 'getUint32',
  i32: 'getInt32',
  f32: 'getFloat32',
} as const;

const ANIMATION_PICTURES = 30;

const bytesOf = (type: ValueType) => Number(type.slice(1)) / 8;

function valuesIn(bytes: Uint8Array, type: ValueType, { console }: Machine): number[] {
  const view = new DataView(bytes.buffer);
  const read = (_: unknown, index: number) =>
    view[READERS[type]](index * bytesOf(type), console === 'ps2');
  return Array.from({ length: Math.floor(bytes.length / bytesOf(type)) }, read);
}

function readMemory(check: Check, program: Program, machine: Machine): number[] {
  const { symbol, address = 0, as = 'u32', count = check.equals?.length ?? 1 } = check;
  const place = symbol ? program.symbol(symbol) : { memory: check.memory ?? '', address: 0 };
  if (!place) throw new RangeError(`the sketch has nothing called ${symbol}`);
  return valuesIn(
    machine.memory(place.memory, place.address + address, count * bytesOf(as)),
    as,
    machine,
  );
}

function readRegister({ register = '', as = 'u32' }: Check, machine: Machine): number[] {
  const value = machine.register(register);
  const length = Math.max(Math.ceil((machine.registers[register] ?? 0) / 8), bytesOf(as));
  const bytes = Uint8Array.from({ length }, (_, index) =>
    Number((value >> BigInt(8 * index)) & 255n),
  );
  return valuesIn(machine.console === 'ps2' ? bytes : bytes.reverse(), as, machine);
}

function cropped(picture: Picture, region?: Check['region']): Picture {
  if (!region) return picture;
  const [left, top, width, height] = region;
  if (left + width > picture.width || top + height > picture.height) {
    throw new RangeError(
      `the picture is ${picture.width}×${picture.height}, too small for this check`,
    );
  }
  const pixels = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * ((top + y) * picture.width + left);
    pixels.set(picture.pixels.subarray(start, start + 4 * width), 4 * y * width);
  }
  return { width, height, pixels };
}

function countCycles({ processor }: Check, machine: Debugger): number {
  const budget = machine.profile().budgets.find(({ name }) => name === (processor ?? name));
  if (!budget) throw new RangeError(`the ${processor} does not run in this frame`);
  return budget.cycles;
}

function exportSize(check: Check, program: Program): number {
  const found = Object.entries(program.exports()).find(([name]) =>
    name.endsWith(check.export ?? ''),
  );
  if (!found) throw new RangeError(`the sketch makes no ${check.export} file`);
  return found[1].length;
}

function look(check: Check, program: Program, machine: Machine): Sighting {
  try {
    switch (check.kind) {
      case 'picture':
        return { picture: cropped(machine.picture(), check.region) };
      case 'memory':
        return { values: readMemory(check, program, machine) };
      case 'register':
        return { values: readRegister(check, machine) };
      case 'cycles':
        return { figure: countCycles(check, machine as Debugger) };
      case 'size':
        return { figure: exportSize(check, program) };
      case 'notes':
        return { fault: [...program.diagnostics, ...machine.diagnostics].map(formatDiagnostic)[0] };
      case 'eye':
        return {};
    }
  } catch (error) {
    if (error instanceof RangeError) return { fault: messageOf(error) };
    throw error;
  }
}

function withReplacements(sketch: Files, check: Check, lesson: Lesson): Files {
  const replaced = Object.keys(check.files).map((name) => name.toLowerCase());
  return Object.fromEntries([
    ...Object.entries(sketch).filter(([name]) => !replaced.includes(name.toLowerCase())),
    ...Object.entries(check.files).map(([name, path]) => [
      name,
      findFile(lesson.files, path) ?? '',
    ]),
  ]);
}

function firstError({ diagnostics }: Program | Machine): string | undefined {
  return diagnostics.filter(({ severity }) => severity === 'error').map(formatDiagnostic)[0];
}

/** One run of one sketch, which serves every check that has the same seed, pad and files. */
export interface Trial {
  seed: number;
  checks: [Check, ...Check[]];
}

export function trialsOf(checks: Check[], moreSeeds: readonly number[] = []): Trial[] {
  const trials = new Map<string, Trial>();
  for (const check of checks) {
    // Written-in values and open tasks belong to their own seeds.
    const isFixed = check.equals || check.kind === 'eye';
    for (const seed of new Set([...check.seeds, ...(isFixed ? [] : moreSeeds)])) {
      const key = JSON.stringify([seed, check.pad, check.files]);
      if (!trials.get(key)?.checks.push(check)) trials.set(key, { seed, checks: [check] });
    }
  }
  return [...trials.values()];
}

export type Witness = (check: Check, frame: number, sighting: Sighting) => void;

function runTrial(
  { checks }: Trial,
  program: Program,
  machine: Machine,
  see: Witness,
  animates: boolean,
) {
  const lastOf = ({ frames }: Check) => Math.max(...frames);
  const films = new Map(
    checks
      .filter(({ kind }) => animates && kind === 'eye')
      .map((check) => [check, new GifRecorder()]),
  );
  let fault: string | undefined;
  for (let frame = 1; frame <= Math.max(...checks.map(lastOf)); frame++) {
    const press = checks[0].pad.find((each) => each.frame === frame);
    const lacking = press?.hold.find((name) => !machine.hasButton(name));
    // An open task may be answered on any console.
    if (lacking && checks.some(({ kind }) => kind !== 'eye'))
      fault ??= `the pad has no ${lacking}; its buttons are ${machine.buttons.join(', ')}`;
    if (press) machine.setPad(press.hold.filter((name) => machine.hasButton(name)));
    if (!fault && !machine.run()) fault = firstError(machine);
    for (const check of checks) {
      const [film, last] = [films.get(check), lastOf(check)];
      const isFilmed = frame <= last && (last - frame) % Math.ceil(last / ANIMATION_PICTURES) === 0;
      if (isFilmed) film?.add(machine.picture(), frame / machine.frameRate);
      if (film && frame === last) see(check, frame, { fault, animation: film.finish() });
      else if (check.frames.includes(frame))
        see(check, frame, fault ? { fault } : look(check, program, machine));
    }
  }
}

/** Calls `see` for each frame of each of the trial's checks. */
export async function observe(
  lesson: Lesson,
  sketch: Files,
  trial: Trial,
  see: Witness,
  animates = false,
) {
  // Which notes are silenced is for the lesson to say, and not for the answer.
  const settings = { allow: readSettings(lesson.starter).get('allow')?.value ?? '' };
  const program = await build(withReplacements(sketch, trial.checks[0], lesson), {
    seed: trial.seed,
    settings,
  });
  const countsCycles = trial.checks.some(({ kind }) => kind === 'cycles');
  const machine = !program.ok ? undefined : countsCycles ? program.debug() : program.start();
  try {
    if (machine) runTrial(trial, program, machine, see, animates);
    else for (const check of trial.checks) see(check, 0, { fault: firstError(program) });
  } finally {
    machine?.dispose();
    program.dispose();
  }
}
