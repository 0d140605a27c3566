import { build, consoleOf } from 'microcade';
import { describe, expect, test } from 'vitest';
import { counter, endlessVu, fill, rgbAt } from '../support/sketches.js';

async function start(files, options) {
  const program = await build(files, options);
  expect(program.diagnostics).toEqual([]);
  const machine = program.start();
  program.dispose();
  return machine;
}

const word = (machine, quadword, field = 0) =>
  new DataView(machine.memory('vu1.data', 16 * quadword + 4 * field, 4).buffer).getUint32(0, true);

describe('a machine', () => {
  test('draws, and outlives its program', async () => {
    const machine = await start({ 'main.c': fill('0, 255, 0') });
    expect(machine.run(2)).toBe(true);
    expect(machine.frame).toBe(2);
    expect(machine.picture()).toMatchObject({ width: 320, height: 240 });
    expect(rgbAt(machine.picture(), 319, 239)).toEqual([0, 255, 0]);
  });

  test('reads the pad, in any case', async () => {
    const machine = await start({ 'main.vcl': counter });
    machine.setPad(['Circle', 'UP']);
    machine.run();
    expect(word(machine, 1)).toBe(0x2010);
    expect(() => machine.setPad(['a'])).toThrow(/no button "a".*circle/);
  });

  test('names its registers and memories, and the line that wrote a word', async () => {
    const machine = await start({ 'main.vcl': counter });
    machine.run(3);
    expect(machine.memories['vu1.data']).toBe(16384);
    expect(machine.registers['vu1.vf1']).toBe(128);
    expect(machine.register('vu1.cycles')).toBeGreaterThan(4n);
    expect(machine.origin('vu1.data', 0)).toMatchObject({ file: 'main.vcl', line: 4 });
    expect(machine.origin('vu1.data', 160)).toBeUndefined();
    expect(() => machine.register('pc9')).toThrow(RangeError);
    expect(() => machine.memory('vu1.data', 16380, 8)).toThrow(RangeError);
  });

  test('goes back to a snapshot', async () => {
    const machine = await start({ 'main.vcl': counter });
    machine.run(5);
    const snapshot = machine.snapshot();
    machine.run(5);
    machine.restore(snapshot);
    expect([machine.frame, word(machine, 0)]).toEqual([5, 5]);
    const other = await start({ 'main.vcl': counter });
    expect(() => other.restore(snapshot)).toThrow(/another machine/);
  });

  test('lives beside many others', async () => {
    const program = await build({ 'main.vcl': counter });
    const machines = Array.from({ length: 20 }, () => program.start({ origins: false }));
    for (const [index, machine] of machines.entries()) machine.run(index);
    expect(machines.map((machine) => word(machine, 0))).toEqual([...machines.keys()]);
    for (const machine of machines) machine.dispose();
  });

  test('refuses to be used after it is disposed of', async () => {
    const machine = await start({ 'main.vcl': counter });
    machine.dispose();
    machine.dispose();
    expect(() => machine.run()).toThrow(/disposed/);
  });

  test('follows its seed', async () => {
    const randomWord = async (seed) => {
      const machine = await start({ 'main.vcl': counter }, { seed });
      machine.run();
      return word(machine, 1023, 2);
    };
    expect(await randomWord(7)).toBe(await randomWord(7));
    expect(await randomWord(7)).not.toBe(await randomWord(8));
  });

  test('hands over what the sketch prints, once', async () => {
    const machine = await start({ 'main.c': fill(undefined, 'printf("%d é\\n", frames);') });
    machine.run(2);
    expect([machine.takeOutput(), machine.takeOutput()]).toEqual(['0 é\n1 é\n', '']);
  });
});

describe('a mistake', () => {
  test('has its file, line and column, which counts characters', async () => {
    const program = await build({ 'main.c': fill(undefined, '/* é */ missing = 1;') });
    expect(program.ok).toBe(false);
    expect(program.diagnostics).toMatchObject([{ file: 'main.c', line: 6, column: 13 }]);
    expect(() => program.start()).toThrow(/main\.c:6:13: error/);
  });

  test.each([
    ['a loop in C', { 'main.c': fill(undefined, 'for (;;) frames++;') }, 6],
    ['a null pointer', { 'main.c': fill(undefined, '*(int *)0 = 1;') }, 6],
    ['a loop in VU code', { 'main.vcl': endlessVu }, 2],
  ])('at run time stops the machine at its line: %s', async (_, files, line) => {
    const machine = (await build(files)).start();
    expect(machine.run(5)).toBe(false);
    expect(machine.diagnostics).toMatchObject([{ severity: 'error', line }]);
    expect(machine.frame).toBe(0);
  });

  test.each([
    ['{\n  "console": "snes"\n}', 2, /no console "snes"/],
    ['{\n  "title": "x"\n  "console": "n64"\n}', 3, /comma expected/],
    ['{\n  “console”: “n64”\n}', 2, /straight double quotes/],
    ['[]', 1, /JSON object/],
  ])('in sketch.json is at its line: %j', async (text, line, message) => {
    const { diagnostics } = await build({ 'main.c': fill(), 'sketch.json': text });
    expect(diagnostics).toMatchObject([
      { file: 'sketch.json', line, message: expect.stringMatching(message) },
    ]);
  });

  test.each(['../x.c', '/x.c', 'a//x.c', 'c:x.c', 'a\\x.c', 'x\0.c'])(
    'in a name: %j',
    async (name) => {
      const { diagnostics } = await build({ 'main.c': fill(), [name]: '' });
      expect(diagnostics[0].message).toMatch(/file name/);
    },
  );
});

describe('the console', () => {
  test.each([
    [{ 'a.VCL': '', 'gen_data.c': '' }, 'ps2'],
    [{ 'a.bin': new Uint8Array(32), 'a.dat': new Uint8Array(16) }, 'ps2'],
    [{ 'a.c': '' }, 'n64'],
    [{ 'a.c': '#include <ultra64.h>', 'level.bin': new Uint8Array(32) }, 'n64'],
    [{ 'a.asm': '', 'art.bin': new Uint8Array(32) }, 'md'],
    [{ 'a.bin': new Uint8Array(1 << 17) }, 'md'],
    [{ 'a.c': '', 'sketch.json': '\ufeff{"console": "PS2",}' }, 'ps2'],
  ])('is told by the files (%#)', async (files, console) => {
    expect(await consoleOf(files)).toBe(console);
  });

  test('or the error says what is ambiguous', async () => {
    await expect(consoleOf({ 'a.vcl': '', 'b.asm': '' })).rejects.toThrow(
      /"md", but a\.vcl is for "ps2"/,
    );
    await expect(consoleOf({ 'README.md': '' })).rejects.toThrow(/no code/);
  });
});
