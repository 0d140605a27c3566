// Colours in source text, in the ways that each console's code writes them.
import type { LanguageName } from './fileKinds.ts';
import { type NumberToken, numbersIn } from './numbers.ts';

export type Rgb = readonly number[];

export interface ColourToken {
  from: number;
  rgb: Rgb;
  /** The changes to the line that give it another colour. */
  write(rgb: Rgb): { from: number; to: number; insert: string }[];
}

// What stands just before a red, a green and a blue of 0 to 255.
const BEFORE_CHANNELS =
  /(?:GPACK_RGBA\d+\(|GS_SET_(?:RGBAQ|FOGCOL)\(|gsDPSet(?:Env|Fog|Blend)Color\(|(?:gDPSet(?:Env|Fog|Blend)Color\([^,]+|gDPSetPrimColor\((?:[^,]+,){2}[^,]+|gsDPSetPrimColor\([^,]+,[^,]+),|gdSPDefLights\d\(|\.(?:colou?r|rgbaq?)\s)\s*$/i;

function isChannel(line: string, numbers: NumberToken[], index: number): boolean {
  const [number, next] = [numbers[index], numbers[index + 1]];
  if (number?.step !== 1 || number.value < 0 || number.value > 255) return false;
  return index === 2
    ? /^\s*([,);]|$)/.test(line.slice(number.to))
    : /^\s*,\s*$/.test(line.slice(number.to, next?.from));
}

function channelColours(line: string): ColourToken[] {
  const numbers = numbersIn(line);
  return numbers.flatMap(({ from }, index) => {
    const three = numbers.slice(index, index + 3);
    if (!BEFORE_CHANNELS.test(line.slice(0, from))) return [];
    if (![0, 1, 2].every((channel) => isChannel(line, three, channel))) return [];
    const write = (rgb: Rgb) =>
      three.map((number, at) => ({
        from: number.from,
        to: number.to,
        insert: number.write(rgb[at] ?? 0),
      }));
    return { from, rgb: three.map(({ value }) => value), write };
  });
}

// The Mega Drive's word is $0BGR with three bits in each digit. Tile data looks the same, so the
// line must hold nothing but such words.
function wordColours(line: string): ColourToken[] {
  if (!/dc\.w(\s*,?\s*\$0?[02468ace]{3}\b)+\s*(;|$)/i.test(line)) return [];
  const words = numbersIn(line.replace(/;.*/, ''));
  if (words.every(({ value }) => value === 0)) return [];
  return words.map(({ from, to, value, write }) => ({
    from,
    rgb: [1, 5, 9].map((shift) => Math.round((((value >> shift) & 7) * 255) / 7)),
    write(rgb) {
      const word = rgb.reduce(
        (sum, level, at) => sum | (Math.round((level * 7) / 255) << (1 + 4 * at)),
        0,
      );
      return [{ from, to, insert: write(word) }];
    },
  }));
}

export function coloursIn(line: string, language: LanguageName): ColourToken[] {
  return language === 'm68k' ? wordColours(line) : channelColours(line);
}
