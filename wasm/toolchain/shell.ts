// Running programs. This folder runs before `npm ci`, so it uses nothing but Node.
import { type SpawnOptions, type SpawnSyncOptions, spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');

/** A failure that its message explains, so no stack trace is shown. */
export class SetupError extends Error {}

export function announce(text: string) {
  console.error(`== ${text}`);
}

/** The parts that a command names, in their own order, or all of them if it names none. */
export function chosen<T>(parts: Record<string, T>, names: string[]) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new SetupError(`${unknown} is not one of: ${Object.keys(parts).join(', ')}.`);
  return Object.entries(parts).filter(([name]) => !names.length || names.includes(name));
}

export function which(name: string) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find(existsSync);
}

/** The first dotted number that `program --version` prints. */
export function versionOf(program: string | undefined) {
  const printed = program && spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout;
  return /\d+(\.\d+)+/.exec(printed ?? '')?.[0];
}

/** Runs a program with its output on standard error, and throws if it fails. */
export function run(program: string, args: string[], options?: SpawnSyncOptions) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    ...options,
  });
  if (status !== 0) throw new SetupError(`${path.basename(program)} failed. ${error ?? ''}`);
}

/** Runs a program, and resolves to whether it succeeded and what it printed. */
export function capture(
  program: string,
  args: string[],
  options?: SpawnOptions,
): Promise<{ ok: boolean; output: string }> {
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

/** Calls `work` on each item, with one call under way for each processor. */
export async function inParallel<T>(items: T[], work: (item: T) => Promise<void>) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}

/** @param name a program that an npm package of ours provides */
export function packageProgram(name: string) {
  return path.join(root, 'node_modules', '.bin', name);
}
