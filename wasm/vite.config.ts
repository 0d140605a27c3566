// Bundles the API and the command line, with their libraries, into build/cli.
import { builtinModules } from 'node:module';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  base: './',
  envPrefix: 'MICROCADE_PUBLIC_',
  resolve: {
    alias: { 'microcade/lessons': here('api/lessons/index.ts'), microcade: here('api/index.ts') },
    mainFields: ['module', 'main'],
  },
  build: {
    outDir: here('../build/cli'),
    emptyOutDir: true,
    target: 'es2023',
    assetsInlineLimit: 0,
    modulePreload: false,
    minify: false,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      platform: 'node',
      input: {
        api: here('api/index.ts'),
        lessons: here('api/lessons/index.ts'),
        microcade: here('cli/microcade.ts'),
        grader: here('cli/grader.ts'),
      },
      external: [/^node:/, ...builtinModules],
      // png.ts is imported late for the site's sake.
      checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
      preserveEntrySignatures: 'strict',
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
