// `npm run fuzz -- TARGET [SECONDS | FILE]`: fuzzes a target, or runs one input again.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { buildCore, buildFolder } from './core.ts';
import { run } from './shell.ts';

export function fuzz([target = '', extent = '900']: string[]) {
  buildCore('fuzz', ['fuzzer']);
  const folder = buildFolder('fuzz');
  const corpus = path.join(folder, 'corpus', target);
  mkdirSync(corpus, { recursive: true });
  const args = /^\d+$/.test(extent) ? [corpus, `-max_total_time=${extent}`] : [extent];
  args.push('-timeout=25', '-max_len=16384', `-artifact_prefix=${path.join(folder, target)}.`);
  run(path.join(folder, 'fuzzer'), args, { env: { ...process.env, FUZZ_TARGET: target } });
}
