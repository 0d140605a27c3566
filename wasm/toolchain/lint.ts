// The linters and the type checker. Each check resolves to what it objects to, or to nothing.
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildFolder } from './core.ts';
import { capture, inParallel, packageProgram, root, run } from './shell.ts';
import { clangTool, cmocka, sha256, zlibSource } from './tools.ts';

// C for the consoles is compiled by our own compiler, so clang-tidy cannot read it.
const CONSOLE_C = /^(core\/sdk|tests\/programs)\//;

function cFiles() {
  return globSync('{core,wasm,tests}/**/*.[ch]', { cwd: root });
}

async function objections(program: string, args: string[]) {
  const { ok, output } = await capture(program, args);
  return ok ? '' : output || `${program} failed`;
}

/** A file with our headers that it includes, as deep as they go. */
function withHeaders(file: string, seen: Set<string> = new Set()): string {
  if (seen.has(file)) return '';
  seen.add(file);
  const text = readFileSync(path.join(root, file), 'utf8');
  const headers = [...text.matchAll(/#include "(.+)"/g)].flatMap(([, name]) =>
    [path.dirname(file), 'core', 'core/include', 'tests']
      .map((folder) => `${folder}/${name}`)
      .filter((header) => existsSync(path.join(root, header))),
  );
  return text + headers.map((header) => withHeaders(header, seen)).join('');
}

/** clang-tidy is slow, so it does not look again at a text that it has passed. */
async function clangTidy() {
  const program = clangTool('clang-tidy');
  const passed = path.join(buildFolder('sanitize'), 'tidy-passed');
  const flags = ['-std=gnu23', '-Icore', '-Icore/include', '-Itests', '-DPROJECT_DIR=""'];
  flags.push('-DZLIB_CONST', '-isystem', zlibSource(), '-idirafter', `${cmocka()}/include`);
  const rules = readFileSync(path.join(root, '.clang-tidy'), 'utf8');
  mkdirSync(passed, { recursive: true });
  let found = '';
  const sources = cFiles().filter((name) => name.endsWith('.c') && !CONSOLE_C.test(name));
  await inParallel(sources, async (file) => {
    const stamp = path.join(passed, sha256(rules + withHeaders(file)));
    if (existsSync(stamp)) return;
    const text = await objections(program, ['--quiet', file, '--', ...flags]);
    if (text) found += text;
    else writeFileSync(stamp, '');
  });
  return found;
}

export const linters: Record<string, () => Promise<string>> = {
  'clang-format': () => objections(clangTool('clang-format'), ['-n', '--Werror', ...cFiles()]),
  'clang-tidy': clangTidy,
  biome: () => objections(packageProgram('biome'), ['check', '--error-on-warnings']),
  tsc: () => objections(packageProgram('tsc'), ['--project', 'tsconfig.json']),
};

export function format() {
  run(clangTool('clang-format'), ['-i', ...cFiles()]);
  run(packageProgram('biome'), ['check', '--write']);
}
