// Builds the site into build/site. The API in build/cli must be there first.
import fs from 'node:fs';
import { resolve } from 'node:path';
import type * as Api from 'microcade';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { article } from './site/article.ts';
import { courses } from './site/courses.ts';
import { gallery } from './site/gallery.ts';
import { manual } from './site/manual.ts';

const here = (path: string) => resolve(import.meta.dirname, path);
const api: typeof Api = await import(new URL('../build/cli/api.js', import.meta.url).href);

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'nonce-editor'",
  "img-src 'self' blob: data:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } },
  ],
};

// The page takes a few small functions from the API, and must not get the rest with them.
const treeshake = {
  moduleSideEffects: (id: string) =>
    !/\/wasm\/api\/|fast-png|fflate|gifenc|papaparse|json-schema/.test(id),
};

const checks = { bundlerTimings: false };

export default defineConfig({
  root: here('.'),
  base: './',
  envPrefix: 'MICROCADE_PUBLIC_',
  resolve: {
    alias: {
      'microcade/lessons': here('../wasm/api/lessons/index.ts'),
      microcade: here('../wasm/api/index.ts'),
    },
  },
  plugins: [
    contentSecurityPolicy,
    gallery(api, here('../examples/sketches')),
    courses(api, here('../examples/lessons')),
    article(here('../examples/article')),
    manual(here('..'), fs.readFileSync(here('../README.md'), 'utf8'), POLICY),
    // The whole site is stored as one version, and a new one waits until no tab uses the old.
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*.{html,js,css,wasm,svg,png,zip,json,woff2}'],
        navigateFallback: null,
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        ignoreURLParametersMatching: [/./],
      },
    }),
  ],
  worker: { format: 'es', rolldownOptions: { treeshake, checks } },
  build: {
    outDir: here('../build/site'),
    emptyOutDir: true,
    target: 'es2023',
    // The palette's light-dark() must reach the browser as it is.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      treeshake,
      checks,
      input: {
        index: here('index.html'),
        embed: here('embed/element.ts'),
        frame: here('embed.html'),
        manual: here('styles/manual.css'),
      },
      output: {
        entryFileNames: ({ name }) => (name === 'embed' ? 'embed.js' : 'assets/[name]-[hash].js'),
      },
    },
  },
});
