// Bundles the API and the command line, with their libraries, into build/cli.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  base: './',
  envPrefix: 'MICROCADE_PUBLIC_',
  resolve: { alias: { microcade: here('api/index.ts') }, mainFields: ['module', 'main'] },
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
      input: { api: here('api/index.ts'), microcade: here('cli/microcade.ts') },
      external: /^node:/,
      preserveEntrySignatures: 'strict',
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
