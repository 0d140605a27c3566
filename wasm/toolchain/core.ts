// Builds the C core for one target, in build/TARGET.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { announce, root, run } from './shell.ts';
import * as tools from './tools.ts';

type Target = 'native' | 'sanitize' | 'fuzz' | 'wasm';

export function buildFolder(target: Target) {
  return path.join(root, 'build', target);
}

function configure(target: Target, env: NodeJS.ProcessEnv) {
  const args = ['-S', root, '-B', buildFolder(target), '--log-level=WARNING', ...tools.generator()];
  args.push(`-DMICROCADE_ZLIB_SOURCE=${tools.zlibSource()}`);
  if (target === 'wasm') return run('emcmake', [tools.cmake(), ...args], { env });
  tools.requireNativeCompiler();
  if (target === 'sanitize') {
    args.push('-DMICROCADE_SANITIZE=ON', `-DCMAKE_PREFIX_PATH=${tools.cmocka()}`);
  }
  if (target === 'fuzz') {
    args.push(
      '-DMICROCADE_SANITIZE=ON',
      '-DMICROCADE_FUZZ=ON',
      `-DCMAKE_C_COMPILER=${tools.fuzzingClang()}`,
    );
  }
  run(tools.cmake(), args, { env });
}

/** @param programs CMake targets; without any, all but the unit tests */
export function buildCore(target: Target, programs: string[] = []) {
  const env = target === 'wasm' ? tools.emscripten() : process.env;
  const folder = buildFolder(target);
  announce(`Building the core (${target})`);
  if (!existsSync(path.join(folder, 'compile_commands.json'))) configure(target, env);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  const wanted = programs.length ? ['--target', ...programs] : [];
  run(tools.cmake(), ['--build', folder, '--parallel', jobs, ...wanted], { env });
}
