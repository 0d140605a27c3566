import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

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
    testTimeout: 120_000,
    reporters: ['default', 'json'],
    outputFile: here('../build/reports/vitest.json'),
  },
});
