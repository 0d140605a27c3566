import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const here = (path) => resolve(import.meta.dirname, path);

export default defineConfig({
  root: here('..'),
  // The tests take the API as it ships.
  resolve: {
    alias: {
      'microcade/lessons': here('../build/cli/lessons.js'),
      microcade: here('../build/cli/api.js'),
    },
  },
  test: {
    include: ['tests/node/**/*.test.js'],
    server: { deps: { external: [/build\/cli/] } },
    // Or a picture with no snapshot would pass. `vitest run -u` writes them.
    update: 'none',
    testTimeout: 120_000,
    reporters: ['default', 'json'],
    outputFile: here('../build/reports/vitest.json'),
  },
});
