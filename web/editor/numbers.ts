// Numbers in source text, and how to write another in the same manner.

export interface NumberToken {
  from: number;
  to: number;
  value: number;
  /** The smallest change that its digits can show. */
  step: number;
  write(value: number): string;
}

// A minus belongs to the number only where it cannot be a subtraction.
const NUMBER =
  /(?<![\w.$%@\\])(?:(?<=(?:^|[-+*/(,=#[{<>?:]|return|loi|\.(?:[bwl]|equ|assign))\s*)-)?(?:(0x|\$)([\da-f]+)|\d+(?:\.(\d*))?|\.(\d+))(?=[ful]*(?![\w.]))/gi;

function tokenOf(match: RegExpExecArray): NumberToken {
  const [text, prefix, hex, fraction = match[4]] = match;
  const place = { from: match.index, to: match.index + text.length };
  if (hex) {
    const cased = (digits: string) => (/[a-f]/.test(hex) ? digits : digits.toUpperCase());
    const digitsOf = (value: number) =>
      cased(Math.abs(value).toString(16).padStart(hex.length, '0'));
    const value = Number.parseInt(hex, 16) * (text.startsWith('-') ? -1 : 1);
    return {
      ...place,
      value,
      step: 1,
      write: (to) => `${to < 0 ? '-' : ''}${prefix}${digitsOf(to)}`,
    };
  }
  const decimals = fraction === undefined ? 0 : Math.min(Math.max(fraction.length, 1), 15);
  const write = (value: number) => Number(value.toFixed(decimals)).toFixed(decimals);
  return { ...place, value: Number(text), step: 10 ** -decimals, write };
}

export function numbersIn(line: string): NumberToken[] {
  return [...line.matchAll(NUMBER)].map(tokenOf);
}

export function numberAt(line: string, column: number): NumberToken | undefined {
  return numbersIn(line).find(({ from, to }) => from <= column && column <= to);
}
