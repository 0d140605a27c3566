// Ways to read a word.
import { hex } from './parts.tsx';

function float(word: number): string {
  const [value = 0] = new Float32Array(new Uint32Array([word]).buffer);
  return String(Number(value.toPrecision(6)));
}

const signed = (word: number, bits: number) => (word << (32 - bits)) >> (32 - bits);
const fixed = (fraction: number) => (word: number, bits: number) =>
  String(Number((signed(word, bits) / 2 ** fraction).toFixed(4)));

/** Bits that are a float of everyday size are seldom meant as an integer. */
function likely(word: number, bits: number): string {
  const exponent = (word >>> 23) & 255;
  return bits === 32 && exponent > 100 && exponent < 160 ? float(word) : String(signed(word, bits));
}

export const formats = {
  auto: likely,
  hex: (word: number, bits: number) => hex(word, Math.ceil(bits / 4)),
  float,
  integer: fixed(0),
  '16-bit integers': (word: number, bits: number) =>
    bits > 16 ? `${word >> 16}, ${signed(word, 16)}` : fixed(0)(word, bits),
  'fixed .2': fixed(2),
  'fixed .4': fixed(4),
  'fixed .8': fixed(8),
  'fixed .15': fixed(15),
  'fixed .16': fixed(16),
};

export type Format = keyof typeof formats;
export const formatNames = Object.keys(formats) as Format[];
