import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { build } from 'microcade';
import { describe, expect, test } from 'vitest';
import { at, debug, lineOf, walk } from '../support/debugging.js';
import {
  counter,
  dataMaker,
  examples,
  fill,
  outliers,
  rgbAt,
  twoBoxes,
} from '../support/sketches.js';

function stateOf(machine) {
  const hash = createHash('md5').update(machine.picture().pixels);
  for (const name of Object.keys(machine.memories)) hash.update(machine.memory(name));
  for (const name of Object.keys(machine.registers))
    hash.update(`${name}${machine.register(name)}`);
  return `${machine.frame} ${hash.digest('hex')}`;
}

const linesOf = ({ commands, sources }) =>
  [
    ...commands.flatMap(({ line, issuer }) => [line, issuer]),
    ...sources.map(({ line }) => line),
  ].filter(Boolean);

describe.each(examples)('$name', ({ files }) => {
  test("a pixel's history ends in its colour, and in a line of the sketch", async () => {
    const machine = await debug(files, 12);
    const picture = machine.picture();
    const words = new Uint32Array(picture.pixels.buffer);
    const anywhere = await fc.sample(fc.nat(words.length - 1), { seed: 1, numRuns: 4000 });
    const drawn = anywhere.filter((at) => words[at] !== words[0]).slice(0, 5);
    expect(drawn.length).toBeGreaterThan(0);
    for (const at of [...anywhere.slice(0, 2), ...drawn]) {
      const [x, y] = [at % picture.width, Math.floor(at / picture.width)];
      const last = machine.pick(x, y).fragments.findLast(({ rejected }) => !rejected);
      expect(last.colour).toEqual(rgbAt(picture, x, y));
      const lines = linesOf(last);
      if (drawn.includes(at)) expect(lines, `(${x}, ${y})`).not.toEqual([]);
      for (const { file } of lines) expect(Object.keys(files)).toContain(file);
    }
    machine.dispose();
  });

  test('the steps around the cursor are the same from either side', async () => {
    const machine = await debug(files, 2);
    const around = (cursor, first) => {
      machine.cursor = cursor;
      return machine.moment().pipeline.filter(({ step }) => step >= first && step <= first + 10);
    };
    const { steps } = machine.profile();
    const first = Math.floor(steps * 0.7);
    if (first + 10 < steps) expect(around(first + 10, first)).toEqual(around(first, first));
    if (steps) expect(around(steps - 1, steps - 1).map(({ step }) => step)).toEqual([steps - 1]);
    machine.dispose();
  });

  test('questions and journeys change nothing', async () => {
    const program = await build(files);
    const [plain, machine] = [program.start(), program.debug()];
    const states = [];
    const pads = await fc.sample(fc.subarray([...plain.buttons]), { seed: 2, numRuns: 12 });
    for (const [index, pad] of pads.entries()) {
      for (const each of [plain, machine]) {
        each.setPad(pad);
        each.run();
      }
      if (index % 5 === 1) states[index + 1] = stateOf(plain);
    }
    for (const frame of [7, 2, 12]) {
      machine.seek(frame);
      machine.profile();
      expect(stateOf(machine)).toBe(states[frame]);
    }
    machine.step('instruction', { backwards: true });
    const moment = machine.moment();
    machine.step('instruction', { backwards: true });
    for (const title of machine.inspectors()) expect(machine.inspect(title)).not.toEqual([]);
    machine.step('instruction');
    if (moment.step) expect(machine.moment()).toEqual(moment);
    machine.seek(12);
    expect(stateOf(machine)).toBe(states[12]);
    for (const each of [plain, machine, program]) each.dispose();
  });
});

describe('drawing', () => {
  test('a rejected fragment names its test, and each its lines', async () => {
    const [, red, green] = (await debug({ 'main.vcl': twoBoxes })).pick(15, 5).fragments;
    expect(red).toMatchObject({
      shape: 'sprite',
      commands: [{ name: 'XYZ2', line: at(4), issuer: at(15) }],
    });
    expect(red.sources).toContainEqual(expect.objectContaining({ role: 'colour', line: at(2) }));
    expect(green).toMatchObject({
      rejected: expect.stringContaining('depth'),
      colour: [255, 0, 0],
    });
  });

  test('a pixel outside the picture is refused', async () => {
    const machine = await debug({ 'main.vcl': twoBoxes });
    expect(() => machine.pick(640, 0)).toThrow('outside the picture');
  });

  test('a line lights its own pixels', async () => {
    const machine = await debug({ 'main.vcl': twoBoxes });
    expect([2, 5, 8, 14, 15].map((line) => machine.linePixels(at(line)).pixels)).toEqual([
      200, 100, 0, 0, 300,
    ]);
  });

  test('what drew nothing has its reason and line', async () => {
    expect((await debug({ 'main.vcl': twoBoxes })).absences()).toMatchObject([
      { shape: 'sprite', reason: 'off screen', line: at(10), count: 1 },
      { shape: 'sprite', reason: 'behind', line: at(13), count: 1 },
    ]);
  });

  test('what drew nothing has its corners, and the lines that wrote its data', async () => {
    const source = `#include <microcade.h>
uObjSprite wall = {.s = {.scaleW = 1024, .scaleH = 1024, .imageW = 256, .imageH = 256}};
Gfx *draw(Gfx *gdl) {
    wall.s.objY = 100 << 5;
    gSPObjRectangle(gdl++, &wall);
    return gdl;
}`;
    const [absence] = (await debug({ 'main.c': source })).absences();
    expect(absence).toMatchObject({
      reason: 'off screen',
      commands: [{ name: 'G_OBJ_RECTANGLE', line: at(5, 'main.c') }],
      sources: [
        { role: 'sprite', symbol: 'wall', line: at(2, 'main.c') },
        { role: 'sprite', symbol: 'wall+8', line: at(4, 'main.c') },
      ],
    });
    expect(absence.vertices[0].slice(0, 2)).toEqual([0, 800]);
  });

  test("VU memory is named in quadwords, as the VU's code counts", async () => {
    const machine = await debug({ 'main.vcl': twoBoxes });
    const { name } = machine.symbols().find(({ address }) => address === 0);
    const names = machine.memoryRows('vu1.data', 0, 3).map(({ symbol }) => symbol);
    expect(names).toEqual([name, `${name}+1`, `${name}+2`]);
  });

  test("a PS2 fragment names its texture's format", async () => {
    const machine = await debug(examples.find(({ name }) => name.endsWith('ps2-mesh')).files);
    const [{ fields }] = machine.inspect('GS registers');
    expect(fields[0]).toMatchObject({
      name: 'texture',
      value: expect.stringMatching(/^PSMT4, 64×64/),
    });
  });

  test('while stepping, what is still to be drawn shows faintly', async () => {
    const machine = await debug({ 'main.vcl': twoBoxes });
    const colourAt = (step) => rgbAt(machine.partialPicture('step', step).picture, 5, 5);
    expect([colourAt(0), colourAt(machine.profile().steps)]).toEqual([
      [63, 0, 0],
      [255, 0, 0],
    ]);
  });

  test('a line that wrote only a later field is in the chain, and lights the pixels', async () => {
    const machine = await debug({
      'main.vcl': `box: .giftag sprite, rgbaq, xyz2, xyz2
        .rgba   255, 0, 0
        .xyz    0, 0
        .xyz    10, 10
        iaddiu  level, vi00, 200
        isw.y   level, box+1(vi00)
        xgkick  vi00`,
    });
    const { sources } = machine.pick(5, 5).fragments.at(-1);
    const colourLines = sources.filter(({ role }) => role === 'colour').map(({ line }) => line);
    expect(colourLines).toEqual([at(2), at(6)]);
    expect(machine.linePixels(at(6)).pixels).toBe(100);
  });

  test("a turned sprite's chain has the lines that set its matrix", async () => {
    const source = `#include <microcade.h>
uObjSprite ship = {.s = {.scaleW = 1024, .scaleH = 1024, .imageW = 256, .imageH = 256}};
uObjMtx turn = {.m = {.X = 40, .Y = 40}};
Gfx *draw(Gfx *gdl) {
    turn.m.A = 1 << 16;
    turn.m.D = 1;
    gSPObjMatrix(gdl++, &turn);
    gSPObjSprite(gdl++, &ship);
    return gdl;
}`;
    const [{ sources }] = (await debug({ 'main.c': source })).absences();
    const turning = sources.filter(({ role }) => role === 'matrix A to D');
    expect(turning.map(({ line }) => line.line)).toEqual([5, 3, 6]);
  });

  test('answers do not depend on what was asked before', async () => {
    const questions = [
      (each) => each.profile(),
      (each) => each.commands(),
      (each) => each.absences(),
    ];
    for (const example of ['ps2-mesh', 'n64-sprite', 'md-chain']) {
      const { files } = examples.find(({ name }) => name.endsWith(example));
      const [rising, falling] = [await debug(files, 3), await debug(files, 3)];
      rising.step('instruction', { backwards: true });
      expect(questions.map((ask) => ask(rising))).toEqual(
        questions
          .toReversed()
          .map((ask) => ask(falling))
          .toReversed(),
      );
    }
  });

  test('a frame can be scrubbed', async () => {
    const machine = await debug({ 'main.vcl': twoBoxes });
    const missing = (by, count) =>
      outliers(machine.partialPicture(by, count).picture, machine.picture());
    expect([1, 2, 3].map((count) => missing('primitive', count))).toEqual([300, 100, 0]);
    expect([4, 5, 8].map((count) => missing('command', count))).toEqual([300, 100, 0]);
    expect(missing('scanline', 4)).toBe(180);
    expect(missing('step', 0)).toBe(300);
  });

  test('commands are decoded field by field', async () => {
    const [, tag, colour] = (await debug({ 'main.vcl': twoBoxes })).commands();
    expect(tag.fields).toContainEqual(
      expect.objectContaining({ name: 'REGS', value: 'RGBAQ, XYZ2, XYZ2' }),
    );
    expect(colour.fields[0]).toMatchObject({ name: 'R', value: '255' });
    const rectangle = (await debug({ 'main.c': fill() }))
      .commands(0, 999)
      .findLast(({ name }) => name === 'Fill Rectangle');
    expect(rectangle.fields).toContainEqual(
      expect.objectContaining({ name: 'RECT_X1', value: '319' }),
    );
  });

  test('only the last fragments of a busy pixel are told', async () => {
    const busy = 'for (int i = 0; i < 300; i++) gDPFillRectangle(gdl++, 0, 0, 4, 4);';
    const { fragments, earlier } = (await debug({ 'main.c': fill('0, 0, 255', busy) })).pick(1, 1);
    expect([fragments.length, earlier, fragments.at(-1).colour]).toEqual([256, 46, [0, 0, 255]]);
  });
});

describe('time', () => {
  test('other buttons replace the future', async () => {
    const machine = await debug({ 'main.vcl': counter }, 40);
    machine.seek(10);
    machine.setPad(['start']);
    machine.run();
    machine.seek(40);
    expect([machine.memory('vu1.data')[0], machine.memory('vu1.data')[16]]).toEqual([40, 8]);
    machine.seek(10);
    expect(machine.memory('vu1.data')[16]).toBe(0);
  });

  test('VCL steps as written, with its aliases, in both directions and across frames', async () => {
    const machine = await debug({ 'main.vcl': counter }, 3, { settings: { schedule: 'in-order' } });
    expect(walk(machine, 3, 'line')).toEqual([2, 3, 4]);
    const { aliases, registers, frame } = machine.moment();
    const home = aliases.find(({ name }) => name === 'count').register;
    expect([frame, registers.find(({ name }) => name === home).words]).toEqual([4, [4]]);
    expect(walk(machine, 2, 'line', { backwards: true })).toEqual([3, 2]);
    machine.step('line', { backwards: true });
    expect(machine.frame).toBe(3);
  });

  test('C steps into, over and out of calls', async () => {
    const source = `#include <ultra64.h>
int twice(int n) {
    int sum = n + n;
    return sum;
}
Gfx *draw(Gfx *gdl) {
    int a = twice(2);
    int b = twice(a);
    gDPPipeSync(gdl++);
    return gdl;
}`;
    const machine = await debug({ 'main.c': source });
    machine.setStops([at(7, 'main.c')]);
    machine.run(5);
    expect([machine.frame, lineOf(machine)]).toEqual([2, 7]);
    expect([...walk(machine, 1, 'over'), ...walk(machine, 2, 'line')]).toEqual([8, 3, 4]);
    expect(machine.moment().variables).toContainEqual(
      expect.objectContaining({ name: 'sum', value: '8' }),
    );
    expect(walk(machine, 1, 'out')).toEqual([9]);
  });

  test('a watchpoint runs back to a write many frames ago', async () => {
    const program = await build({
      'main.c': `int once;\n${fill(undefined, 'if (frames == 4) once = 1;')}`,
    });
    const machine = program.debug();
    machine.run(90);
    machine.setStops([program.symbol('once')]);
    expect(machine.step('stop', { backwards: true })).toBe(true);
    expect([machine.frame, lineOf(machine)]).toEqual([5, 7]);
    expect(machine.step('stop', { backwards: true })).toBe(false);
    expect([machine.frame, lineOf(machine)]).toEqual([5, 7]);
  });

  test('running back reaches the start from any distance, unless a later write is out of reach', async () => {
    const source = `int early, later;\nvoid init(void) { early = later = 1; }\n${fill(undefined, 'if (frames == 9) later = 2;')}`;
    const program = await build({ 'main.c': source });
    const machine = program.debug();
    machine.run(700);
    machine.setStops([program.symbol('later')]);
    expect([machine.step('stop', { backwards: true }), machine.frame]).toEqual([false, 700]);
    machine.setStops([program.symbol('early')]);
    expect([machine.step('stop', { backwards: true }), machine.frame, lineOf(machine)]).toEqual([
      true,
      1,
      2,
    ]);
  });

  test('a failed frame can be stepped, and left by going back', async () => {
    const machine = await debug(
      { 'main.c': fill(undefined, 'if (frames == 2) *(int *)0 = 1;') },
      9,
    );
    expect(walk(machine, 1, 'line', { backwards: true })).toEqual([6]);
    expect(machine.diagnostics).toHaveLength(1);
    machine.seek(1);
    expect([machine.diagnostics, machine.run(), machine.run()]).toEqual([[], true, false]);
  });

  test('a question does not print again', async () => {
    const machine = await debug({ 'main.c': fill(undefined, 'printf("%d", frames);') }, 3);
    machine.pick(0, 0);
    expect(machine.takeOutput()).toBe('012');
  });
});

describe("the C that makes a PS2 sketch's data", () => {
  const wordsAt = (machine) => machine.memoryRows('vu1.data', 0, 3).map(({ bytes }) => bytes[0]);
  const shown = (machine, wanted) =>
    machine.moment().variables.find(({ name }) => name === wanted)?.value;

  test('stops at a breakpoint before frame 1, with its variables and the data so far', async () => {
    const machine = await debug(dataMaker, 0);
    machine.setStops([at(8, 'main.c')]);
    machine.run(5);
    expect([machine.frame, lineOf(machine), shown(machine, 'i'), wordsAt(machine)]).toEqual([
      0,
      8,
      '0',
      [0, 0, 0],
    ]);
    machine.step('stop');
    machine.step('stop');
    expect([shown(machine, 'i'), wordsAt(machine)]).toEqual(['2', [10, 11, 0]]);
    machine.run(2);
    expect([machine.frame, wordsAt(machine), machine.takeOutput()]).toEqual([2, [10, 11, 12], '']);
  });

  test('is a step back from frame 1, and leaves the machine as it was', async () => {
    const machine = await debug(dataMaker);
    const state = stateOf(machine);
    machine.cursor = 0;
    expect([...walk(machine, 1, 'line', { backwards: true }), machine.frame]).toEqual([10, 0]);
    expect(machine.profile().lines).toContainEqual({ line: at(8, 'main.c'), runs: 3, stalls: 0 });
    for (const title of machine.inspectors()) expect(machine.inspect(title)).not.toEqual([]);
    machine.step('line');
    expect(stateOf(machine)).toBe(state);
  });

  test('is where a watchpoint runs back to', async () => {
    const machine = await debug(dataMaker, 700);
    machine.setStops([{ memory: 'vu1.data', address: 16, size: 4 }]);
    expect([machine.step('stop', { backwards: true }), machine.frame]).toEqual([true, 0]);
    expect([lineOf(machine), shown(machine, 'i')]).toEqual([8, '1']);
  });

  test('is warned when its packet outgrows its buffer', async () => {
    const program = await build({
      ...dataMaker,
      'main.c': dataMaker['main.c'].replace('[3]', '[2]'),
    });
    expect(program.diagnostics).toMatchObject([
      {
        severity: 'warning',
        line: 8,
        message: expect.stringContaining('past the end of `memory[2]`'),
      },
    ]);
  });
});

describe('the Mega Drive', () => {
  const sketch = (more = '') => ({
    'main.asm': `        include "engine.asm"
Obj_Index: dc.l Shy
Shy:    rts
Init:   jsr     FindFreeObj
        move.b  #1,obID(a1)
        move.w  #1600,obX(a1)
${more}        rts
`,
  });

  test('a missing object tells its place, and planes that are not in use are not missed', async () => {
    const absences = (await debug(sketch(), 3)).absences();
    expect(absences).toMatchObject([{ shape: 'object', reason: 'never queued' }]);
    expect(absences[0].commands[0].fields).toContainEqual({ name: 'obX', value: '1600' });
  });

  test('a backdrop that planes cover is not missed', async () => {
    const { files } = examples.find(({ name }) => name === 'md-chain');
    expect((await debug(files, 3)).absences()).toEqual([]);
  });

  test('each plane that has names and shows nothing is missed', async () => {
    const names = ['$40000003', '$60000003']
      .map((command) => ` move.l #${command},$C00004\n move.w #$100,$C00000\n`)
      .join('');
    const absences = (await debug(sketch(names), 3)).absences();
    expect(absences.map(({ shape }) => shape)).toEqual(['plane B', 'plane A', 'object']);
  });

  test("the lines' cycles leave out the wait for the next frame, as the budget does", async () => {
    const { lines, budgets } = (await debug(sketch(), 3)).profile();
    expect(lines.reduce((sum, { cycles }) => sum + cycles, 0)).toBe(budgets[0].cycles);
    expect(budgets[0].cycles).toBeLessThan(budgets[0].limit / 4);
  });
});

test('a stall names its register, its cause and its cycles', async () => {
  const source = 'mul vf01, vf00, vf00  nop\nadd vf02, vf01, vf01  nop\nnop[E] nop\nnop nop\n';
  const machine = await debug({ 'main.vsm': source });
  machine.cursor = 1;
  expect(machine.moment().pipeline[1]).toMatchObject({
    stall: 3,
    waitsFor: 'vf01',
    cause: at(1, 'main.vsm'),
  });
  const { lines, budgets } = machine.profile();
  expect(lines[1]).toEqual({ line: at(2, 'main.vsm'), runs: 1, cycles: 4, stalls: 3 });
  expect(budgets).toMatchObject([
    { name: 'VU1', cycles: 7, isEstimate: false },
    { name: 'GS', isEstimate: true },
  ]);
});
