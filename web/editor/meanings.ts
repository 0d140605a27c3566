// What a value means to the hardware.
import type { LanguageName } from './fileKinds.ts';

const FIXED_POINT = /\b[su]\d+\.(\d+)\b/;
const PS2_SCREEN = { left: 1728, top: 1936, width: 640, height: 224 };

function short(value: number): string {
  return String(Number(value.toPrecision(6)));
}

/** The value of `N`, `N << M` or `N * M` at the start of `text`, if the expression ends there. */
export function constantAt(text: string): number | undefined {
  const match = /^\s*(-?)(0x[\da-f]+|\d+)\s*(?:(<<|\*)\s*(\d+)\s*)?(?:[,;})]|$)/i.exec(text);
  if (!match) return undefined;
  const [, minus, digits, operator, right = '1'] = match;
  return (
    Number(digits) * (minus ? -1 : 1) * (operator === '<<' ? 2 ** Number(right) : Number(right))
  );
}

/** For a field whose description names a fixed-point format, such as s10.2. */
export function fixedPointMeaning(description: string, value?: number): string | undefined {
  const bits = FIXED_POINT.exec(description)?.[1];
  if (!bits) return undefined;
  const unit = /texels for each pixel|texels|pixels/.exec(description)?.[0] ?? '';
  const one = 2 ** Number(bits);
  if (value === undefined) return `Write the value << ${bits}: ${one} means 1.`;
  return `${value} means ${short(value / one)} ${unit}`.trimEnd().concat('.');
}

function ps2Position(value: number): string[] {
  const { left, top, width, height } = PS2_SCREEN;
  const [x, y] = [value / 16 - left, value / 16 - top];
  if (x < 0 || x > width) return [];
  return [
    `In 12.4 it is ${value / 16}: pixel column ${x}${y >= 0 && y <= height ? `, or row ${y}` : ''}`,
  ];
}

export function numberMeanings(value: number, language: LanguageName): string[] {
  if (!Number.isSafeInteger(value) || Math.abs(value) < 10) return [];
  const hex = `${value < 0 ? '-' : ''}${language === 'm68k' ? '$' : '0x'}${Math.abs(value).toString(16)}`;
  const float = new Float32Array(Uint32Array.of(value).buffer)[0] ?? 0;
  const looksLikeFloat = value >= 0 && value < 2 ** 32 && Math.abs(Math.log2(Math.abs(float))) < 24;
  return [
    `${value} = ${hex}`,
    ...(language === 'vu' ? ps2Position(value) : []),
    ...(language === 'vu' && looksLikeFloat ? [`As a float's bits it is ${short(float)}`] : []),
  ];
}
