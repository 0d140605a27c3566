// What `npm run build` leaves in build/, part by part.
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { buildCore } from './core.ts';
import { announce, packageProgram, root, run } from './shell.ts';

function bundle(config: string, ...more: string[]) {
  run(packageProgram('vite'), ['build', '--config', config, '--logLevel', 'warn', ...more]);
}

export const commandLine = path.join(root, 'build', 'cli', 'microcade.js');

/** build/cli: the API with its types, and the command line. */
export function buildPackage() {
  buildCore('wasm', ['modules']);
  announce('Bundling the API and the command line');
  bundle('wasm/vite.config.ts');
  bundle('wasm/vite.config.ts', '--mode', 'cli');
  run(packageProgram('tsc'), ['--project', 'wasm/tsconfig.types.json']);
  chmodSync(commandLine, 0o755);
}

/** build/site: the playground and the embed. It needs the package, which draws the thumbnails. */
export function buildSite() {
  announce('Bundling the site');
  bundle('web/vite.config.ts');
}

export function buildVectorRunners() {
  buildCore('wasm', ['vectors']);
  buildCore('native', ['vectors']);
}
