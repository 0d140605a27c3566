// Imports point one way, as docs/architecture.md lists the folders.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/sketches.js';

const LAYERS = [
  /^base\//,
  /^machine\//,
  /^(ps2|n64|md)\/(\w+\/|reciprocal|screen)/,
  /^lang\//,
  /^(ps2|n64|md)\//,
  /^debug\//,
  /^(sketch|help)\//,
];

function importsOf(folder, kinds, pattern) {
  return fs
    .readdirSync(path.join(root, folder), { recursive: true })
    .filter((file) => kinds.test(file))
    .flatMap((file) =>
      [...fs.readFileSync(path.join(root, folder, file), 'utf8').matchAll(pattern)].map(
        ([, target]) => [file, target],
      ),
    );
}

test('the core includes only from its own layer and those below, and no other console', () => {
  const layerOf = (file) => LAYERS.findIndex((pattern) => pattern.test(file));
  const consoleOf = (file) => /^(ps2|n64|md)\//.exec(file)?.[1];
  const includes = importsOf('core', /^(?!sdk\/).*\.[ch]$/, /^#include "(.+\/.+)"/gm);
  expect(includes.length).toBeGreaterThan(100);
  const crosses = (file, target) =>
    consoleOf(file) && consoleOf(target) && consoleOf(file) !== consoleOf(target);
  expect(
    includes.filter(([file, target]) => layerOf(target) > layerOf(file) || crosses(file, target)),
  ).toEqual([]);
});

test.each(['web', 'wasm/cli', 'wasm/api'])(
  '%s reaches other code only by its public name',
  (folder) => {
    const imports = importsOf(folder, /\.tsx?$/, /(?:from |import\()'(\.[^']+\.tsx?)'/g);
    expect(imports.length).toBeGreaterThan(10);
    expect(
      imports.filter(([file, target]) => path.join(file, '..', target).startsWith('..')),
    ).toEqual([]);
  },
);
