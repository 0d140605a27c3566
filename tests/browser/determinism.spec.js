import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { build, readSettings } from '../../build/cli/api.js';
import { buildFolder } from '../../wasm/toolchain/core.ts';
import { examples, root } from '../support/sketches.js';
import { expect, serveFolder, test } from './support.js';

/** As tests/digest/main.c does. It runs in the browser too, so it uses nothing from outside. */
async function digestOf(buildSketch, files) {
  const program = await buildSketch(files);
  const machine = program.start({ origins: false });
  let digest = 0;
  const add = (bytes) => {
    for (const word of new Int32Array(bytes.buffer))
      digest = (Math.imul(digest, 16777619) + word) | 0;
  };
  for (let frame = 1; frame <= 600; frame++) {
    machine.setPad(machine.buttons.filter((_, index) => (frame >> 4) % 7 === index % 7));
    if (!machine.run()) throw new Error(JSON.stringify(machine.diagnostics));
    if (frame % 20 === 0) add(machine.picture().pixels);
  }
  for (const name of Object.keys(machine.memories)) add(machine.memory(name));
  machine.dispose();
  program.dispose();
  return digest >>> 0;
}

test('every example gives the same bytes natively, in Node and in the browser', async ({
  page,
}) => {
  test.setTimeout(900_000);
  const host = await serveFolder(path.join(root, 'build/cli'));
  host.replace('/', '<!doctype html>');
  await page.goto(host.address);
  for (const { name, files } of examples) {
    const sent = Object.entries(files).map(([file, bytes]) => [file, [...bytes]]);
    const folder = path.join(root, 'examples/sketches', name);
    const settings = [...readSettings(files)].flatMap(([key, { value }]) => [key, value]);
    const [native, inBrowser, inNode] = await Promise.all([
      promisify(execFile)(path.join(buildFolder('native'), 'digest'), [folder, ...settings]),
      page.evaluate(`import('./api.js').then(({ build }) => (${digestOf})(build,
        Object.fromEntries(${JSON.stringify(sent)}.map(([file, bytes]) => [file, new Uint8Array(bytes)]))))`),
      digestOf(build, files),
    ]);
    expect([Number(native.stdout), inBrowser], name).toEqual([inNode, inNode]);
  }
  host.close();
});
