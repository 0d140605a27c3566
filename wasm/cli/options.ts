import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() && Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export const parseSeed = wholeNumber(0, 2 ** 32 - 1);

export const DEFAULT_PORT = 8064;
export const SKETCH_HELP = 'a folder, a zip, a source file or a link';

export const framesOption = () =>
  new Option('--frames <n>', 'how many frames to run').argParser(wholeNumber(0, 1e9)).default(1);

export const seedOption = () =>
  new Option('--seed <n>', "seeds rand() and the harness's random word")
    .argParser(parseSeed)
    .default(1);

export const holdOption = () =>
  new Option('--hold <buttons>', 'buttons to hold, such as circle,left').argParser(
    (text, earlier: string[] = []) => [
      ...earlier,
      ...text.split(',').filter((name) => name.trim()),
    ],
  );

export const forceOption = () => new Option('--force', 'overwrite files that exist');

function parseAddress(text: string): string {
  if (/^https?:/i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must be a whole address, such as https://example.org/play/.');
}

export const baseOption = () =>
  new Option('--base <url>', "the playground's address")
    .argParser(parseAddress)
    .default(import.meta.env.MICROCADE_PUBLIC_URL || `http://localhost:${DEFAULT_PORT}/`);
