import fs from 'node:fs';
import path from 'node:path';
import { build } from 'microcade';
import { expect, test } from 'vitest';
import { hasShared, shared } from '../support/sketches.js';

test.runIf(hasShared)('every VU encoding assembles to its bits in WebAssembly', async () => {
  const rows = fs
    .readFileSync(path.join(shared, 'vectors/vu1/encodings.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const program = await build({ 'main.vsm': rows.map(([source]) => source).join('\n') });
  expect(program.diagnostics).toEqual([]);
  const machine = program.start();
  const code = new DataView(machine.memory('vu1.code').buffer);
  const bitsAt = (pair) =>
    code
      .getBigUint64(8 * pair, true)
      .toString(16)
      .padStart(16, '0');
  expect(rows.map(([source], pair) => [source, bitsAt(pair)])).toEqual(rows);
  machine.dispose();
  program.dispose();
});
