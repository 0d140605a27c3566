// Running programs. This folder runs before `npm ci`, so it uses nothing but Node.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A failure that its message explains, so no stack trace is shown. */
export class SetupError extends Error {}

/** @param {string} text */
export function announce(text) {
  console.error(`== ${text}`);
}

/**
 * The parts that a command names, in their own order, or all of them if it names none.
 * @template T
 * @param {Record<string, T>} parts
 * @param {string[]} names
 */
export function chosen(parts, names) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new SetupError(`${unknown} is not one of: ${Object.keys(parts).join(', ')}.`);
  return Object.entries(parts).filter(([name]) => !names.length || names.includes(name));
}

/** @param {string} name */
export function which(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find(existsSync);
}

/**
 * The first dotted number that `program --version` prints.
 * @param {string | undefined} program
 */
export function versionOf(program) {
  const printed = program && spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout;
  return /\d+(\.\d+)+/.exec(printed ?? '')?.[0];
}

/**
 * Runs a program with its output on standard error, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    ...options,
  });
  if (status !== 0) throw new SetupError(`${path.basename(program)} failed. ${error ?? ''}`);
}

/**
 * Runs a program, and resolves to whether it succeeded and what it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<{ok: boolean, output: string}>}
 */
export function capture(program, args, options) {
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd: root,
      stdio: ['ignore', 'pipe', 'pipe'],
      ...options,
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text) => {
        output += text;
      });
    }
    child.on('error', (error) => resolve({ ok: false, output: error.message }));
    child.on('close', (status) => resolve({ ok: status === 0, output }));
  });
}

/**
 * Calls `work` on each item, with one call under way for each processor.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<void>} work
 */
export async function inParallel(items, work) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}

/** @param {string} name a program that an npm package of ours provides */
export function packageProgram(name) {
  return path.join(root, 'node_modules', '.bin', name);
}
