// Bundles into build/cli, with their libraries: the API, which must load in browsers too; and with
// `--mode cli`, the command line, which imports that.
import { builtinModules } from 'node:module';
import { resolve } from 'node:path';
import { type BuildOptions, defineConfig } from 'vite';

const here = (path: string) => resolve(import.meta.dirname, path);

const api: BuildOptions['rolldownOptions'] = {
  input: { api: here('api/index.ts'), lessons: here('api/lessons/index.ts') },
};

const commandLine: BuildOptions['rolldownOptions'] = {
  platform: 'node',
  input: { microcade: here('cli/microcade.ts'), grader: here('cli/grader.ts') },
  external: [/^node:/, /^microcade/, ...builtinModules],
};

export default defineConfig(({ mode }) => ({
  root: here('.'),
  base: './',
  envPrefix: 'MICROCADE_PUBLIC_',
  // Papa Parse needs Node's streams only to be given one.
  resolve: { mainFields: mode === 'cli' ? ['module', 'main'] : ['module', 'browser', 'main'] },
  build: {
    outDir: here('../build/cli'),
    emptyOutDir: mode !== 'cli',
    target: 'es2023',
    assetsInlineLimit: 0,
    modulePreload: false,
    minify: false,
    license: { fileName: mode === 'cli' ? 'LICENSES-cli.md' : 'LICENSES.md' },
    rolldownOptions: {
      ...(mode === 'cli' ? commandLine : api),
      // png.ts is imported late for the site's sake.
      checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        paths: { microcade: './api.js', 'microcade/lessons': './lessons.js' },
      },
    },
  },
}));
