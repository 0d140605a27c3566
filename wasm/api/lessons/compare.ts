// Says in words how a result differs from the expected one.
import type { Picture } from '../types.ts';
import type { Check, CheckResult } from './types.ts';

type Difference = Pick<CheckResult, 'message' | 'pictures' | 'values'>;

class Box {
  left = Infinity;
  top = Infinity;
  right = -1;
  bottom = -1;
  count = 0;

  add(x: number, y: number): void {
    [this.left, this.right] = [Math.min(this.left, x), Math.max(this.right, x)];
    [this.top, this.bottom] = [Math.min(this.top, y), Math.max(this.bottom, y)];
    this.count++;
  }

  get size(): string {
    return `${this.right - this.left + 1}×${this.bottom - this.top + 1}`;
  }
}

const wordsOf = ({ pixels }: Picture) => new Uint32Array(pixels.buffer);
const rgb = (word = 0) => [word & 255, (word >> 8) & 255, (word >> 16) & 255];

function distance(a = 0, b = 0): number {
  if (a === b) return 0;
  const other = rgb(b);
  return Math.max(...rgb(a).map((channel, index) => Math.abs(channel - (other[index] ?? 0))));
}

/** The box around all that is not the background. */
function drawnPart(picture: Picture, background?: number): Box {
  const box = new Box();
  wordsOf(picture).forEach((word, at) => {
    if (word !== background) box.add(at % picture.width, Math.floor(at / picture.width));
  });
  return box;
}

function offset(by: number, less: string, more: string): string[] {
  return by ? [`${Math.abs(by)} too far ${by < 0 ? less : more}`] : [];
}

function likelyCause(expected: Picture, actual: Picture): string {
  const background = wordsOf(expected)[0];
  const [wanted, drawn] = [drawnPart(expected, background), drawnPart(actual, background)];
  if (!drawn.count) return 'Nothing is drawn there.';
  if (!wanted.count) return 'Nothing should be drawn there.';
  if (wanted.size !== drawn.size)
    return `What you draw spans ${drawn.size} pixels, and should span ${wanted.size}.`;
  const shift = [
    ...offset(drawn.left - wanted.left, 'left', 'right'),
    ...offset(drawn.top - wanted.top, 'up', 'down'),
  ];
  return shift.length ? `It has the right size, but lies ${shift.join(' and ')}.` : '';
}

export function comparePictures(
  check: Check,
  expected: Picture,
  actual: Picture,
): Difference | undefined {
  const { width, height } = expected;
  if (width !== actual.width || height !== actual.height) {
    return {
      message: `the picture is ${actual.width}×${actual.height}, and should be ${width}×${height}.`,
    };
  }
  const [wanted, drawn] = [wordsOf(expected), wordsOf(actual)];
  const wrong: number[] = [];
  let [worst, sample] = [0, 0];
  for (let at = 0; at < wanted.length; at++) {
    const off = distance(wanted[at], drawn[at]);
    if (off > check.tolerance) wrong.push(at);
    if (off > worst) [worst, sample] = [off, at];
  }
  if (wrong.length <= (check.outliers ?? 0)) return undefined;

  const dimmed = wanted.map((word) => 0xff000000 | ((word >> 2) & 0x3f3f3f));
  for (const at of wrong) dimmed[at] = 0xffff40ff;
  const difference = { width, height, pixels: new Uint8ClampedArray(dimmed.buffer) };
  const [left, top] = check.region ?? [0, 0];
  const place = `(${left + (sample % width)}, ${top + Math.floor(sample / width)})`;
  const colours = `${place} is ${rgb(drawn[sample]).join(', ')} and should be ${rgb(wanted[sample]).join(', ')}`;
  const count =
    wrong.length === 1 ? '1 pixel differs' : `${wrong.length.toLocaleString('en')} pixels differ`;
  return {
    message: `${count}: ${colours}. ${likelyCause(expected, actual)}`.trim(),
    pictures: { expected, actual, difference },
  };
}

export function compareValues(
  check: Check,
  expected: number[],
  actual: number[],
): Difference | undefined {
  const isRight = (wanted: number, index: number) => {
    const value = actual[index] ?? Number.NaN;
    const near = check.as === 'f32' ? Math.fround(wanted) : wanted;
    return Object.is(value, near) || Math.abs(value - near) <= check.tolerance;
  };
  const index = expected.findIndex((wanted, at) => !isRight(wanted, at));
  if (index < 0) return undefined;
  const shown = (value = Number.NaN) => (check.as === 'f32' ? Number(value.toPrecision(6)) : value);
  const name = check.symbol ?? check.register ?? check.memory;
  const which = expected.length > 1 ? `value ${index} of ${name}` : name;
  const [value = Number.NaN, wanted = 0] = [actual[index], expected[index]];
  const gap = `${shown(Math.abs(value - wanted))} too ${value < wanted ? 'small' : 'large'}`;
  return {
    message: `${which} is ${shown(value)} and should be ${shown(wanted)}: ${gap}.`,
    values: { expected: expected.map(shown), actual: actual.map(shown) },
  };
}
