// What users feel, through the API and the command line.
import { spawnSync } from 'node:child_process';
import { build } from '../../build/cli/api.js';
import { examples, microcade, writeFolder } from '../support/sketches.js';
import { edited, programs, sineTexture, swarm } from './programs.js';
import { medianTime, printTable, timeOf } from './report.js';

async function editTime(files) {
  return medianTime(9, async (turn) => {
    const program = await build(edited(files, turn));
    const machine = program.debug();
    machine.run();
    machine.picture();
    machine.dispose();
    program.dispose();
  });
}

async function commandTime(files) {
  const folder = writeFolder(files);
  const bare = await medianTime(3, () => spawnSync(process.execPath, ['-e', '']));
  return (await medianTime(3, () => microcade('run', folder))) - bare;
}

async function frameTime(machine, count) {
  machine.run(30);
  const total = await timeOf(() => {
    for (let buffer, left = count; left--; buffer = machine.picture(buffer).pixels.buffer)
      machine.run();
  });
  return total / count;
}

export async function sketches() {
  console.log(
    'Milliseconds. The command is one frame, less a bare Node. The step is the slowest of 40 frames back.',
  );
  const rows = [];
  for (const { name, files } of examples) {
    const edit = await editTime(files);
    const program = await build(files);
    const [plain, machine] = [program.start({ origins: false }), program.debug()];
    const frames = {
      'frame, embed': await frameTime(plain, 200),
      'frame, playground': await frameTime(machine, 600),
    };
    const pick = await timeOf(() => machine.pick(160, 112));
    const back = [];
    while (back.length < 40) back.push(await timeOf(() => machine.seek(machine.frame - 1)));
    const step = await timeOf(
      () => machine.step('instruction', { backwards: true }) && machine.moment(),
    );
    rows.push({
      example: name,
      edit,
      ...frames,
      pick,
      'frame back': Math.max(...back),
      'step back': step,
      command: await commandTime(files),
    });
    for (const each of [plain, machine, program]) each.dispose();
  }
  printTable(rows);
}

export async function sizes() {
  const rows = [];
  for (const { name, files } of programs) {
    rows.push({
      source: name,
      'edit ms': await editTime(files),
      'command ms': await commandTime(files),
    });
  }
  printTable(rows);

  const timeOfC = async (source, count) =>
    frameTime((await build({ 'main.c': source })).start(), count);
  const empty = await timeOfC('#include <ultra64.h>\nGfx *draw(Gfx *gdl) { return gdl; }', 200);
  printTable([
    { C: '2,000 sprites moved and listed', ms: (await timeOfC(swarm, 200)) - empty },
    {
      C: 'a 256×256 texture, two calls of `sinf` for each texel',
      ms: (await timeOfC(sineTexture, 10)) - empty,
    },
  ]);
}

export async function hour() {
  const QUARTER = 15 * 60 * 60;
  const rows = [];
  for (const { name, files } of examples.filter((example) =>
    /ps2-triangle|n64-sprite|md-chain$/.test(example.name),
  )) {
    const machine = (await build(files)).debug();
    const row = { 'debugger, MB of WebAssembly memory': name };
    for (const minutes of [15, 30, 45, 60]) {
      machine.run(QUARTER);
      row[`${minutes} min`] = machine.core.c.memory.buffer.byteLength / 1e6;
    }
    row['a minute back, ms'] = await timeOf(() => machine.seek(machine.frame - 3599));
    rows.push(row);
    machine.dispose();
  }
  printTable(rows);
}
