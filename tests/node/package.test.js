import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildFolder } from '../../wasm/toolchain/core.ts';
import { cmake, zlibSource } from '../../wasm/toolchain/tools.ts';
import { hasShared, root, shared, writeFolder } from '../support/sketches.js';

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' });

test('the packed tarball gives the command line, the typed API and the site', () => {
  const outside = fs.mkdtempSync(path.join(os.tmpdir(), 'microcade-'));
  onTestFinished(() => fs.rmSync(outside, { recursive: true }));
  // A copy without scripts, since packing would otherwise build again under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(fs.readFileSync(path.join(root, 'package.json')));
  const copy = writeFolder({ 'package.json': JSON.stringify(manifest) });
  for (const folder of manifest.files)
    fs.cpSync(path.join(root, folder), path.join(copy, folder), { recursive: true });
  const tarball = run(copy, 'npm', 'pack', '--silent').trim();
  fs.writeFileSync(path.join(outside, 'package.json'), '{"type": "module"}');
  run(outside, 'npm', 'install', '--offline', '--no-audit', path.join(copy, tarball));

  const sketch = hasShared
    ? path.join(shared, 'sketches/starfield')
    : path.join(root, 'examples/sketches/ps2-logo');
  const printed = run(
    outside,
    'node_modules/.bin/microcade',
    'run',
    sketch,
    '--frames',
    '3',
    '--json',
  );
  expect(JSON.parse(printed)).toMatchObject({ ok: true, frames: 3 });
  expect(fs.existsSync(path.join(outside, 'node_modules/microcade/build/site/embed.js'))).toBe(
    true,
  );

  const use = `import { build } from 'microcade';
import { readLesson } from 'microcade/lessons';
const width: number = (await build({})).debug().picture().width;
// @ts-expect-error
const wrong: string = readLesson({}).checks;`;
  fs.writeFileSync(path.join(outside, 'use.ts'), use);
  expect(
    run(
      outside,
      path.join(root, 'node_modules/.bin/tsc'),
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      'use.ts',
    ),
  ).toBe('');
});

test('the native core installs as a CMake package', () => {
  const project = writeFolder({
    'CMakeLists.txt': `cmake_minimum_required(VERSION 4.4)
project(app C)
find_package(microcade REQUIRED)
add_executable(app app.c)
target_link_libraries(app PRIVATE microcade::microcade)`,
    'app.c': `#include <microcade.h>
#include <stdio.h>
int main(void) {
    mc_sketch *sketch = mc_sketch_new();
    mc_sketch_add_file(sketch, "main.vcl", "iaddiu n, vi00, 0", 17);
    mc_machine *machine = mc_machine_start(mc_build(sketch, 1, NULL), false);
    printf("%d %d", mc_machine_run_frame(machine) ? mc_machine_picture(machine).width : 0, mc_link_pack(sketch).size > 0);
}`,
  });
  run(project, cmake(), '--install', buildFolder('native'), '--prefix', 'prefix');
  const zlib = [
    `-DZLIB_INCLUDE_DIR=${zlibSource()}`,
    `-DZLIB_LIBRARY=${buildFolder('native')}/libzlib.a`,
  ];
  run(project, cmake(), '-S', '.', '-B', 'out', `-DCMAKE_PREFIX_PATH=${project}/prefix`, ...zlib);
  run(project, cmake(), '--build', 'out');
  expect(run(project, './out/app')).toBe('640 1');
});
