import { expect, test } from 'vitest';
import { Printout } from '../../web/engine/printout.ts';

test('a long printout keeps its last 100,000 characters, however they were printed', () => {
  const printout = new Printout();
  const pieces = ['a'.repeat(150_000), 'b', 'c'.repeat(70_000), 'd'.repeat(40_000)];
  pieces.forEach((text, frame) => {
    printout.add(frame, text);
    const printed = pieces.slice(0, frame + 1).join('');
    expect(printout.takeIfChanged()).toBe(printed.slice(-100_000));
  });
});
