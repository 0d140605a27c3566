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

test.runIf(hasShared)('every 68000 encoding assembles to its bytes in WebAssembly', async () => {
  const rows = fs
    .readFileSync(path.join(shared, 'vectors/m68000/encodings.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const lines = ['dc.l 0,$200', 'org $200', ...rows.map(([source]) => source)];
  const program = await build({ 'main.asm': lines.map((line) => ` ${line}`).join('\n') });
  expect(program.diagnostics).toEqual([]);
  const machine = program.start();
  const expected = rows.map(([, bytes]) => bytes).join('');
  const code = machine.memory('rom').subarray(0x200, 0x200 + expected.length / 2);
  expect(Buffer.from(code).toString('hex')).toBe(expected);
  machine.dispose();
  program.dispose();
});
