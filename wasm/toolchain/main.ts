// What `npm run` runs. Each task first installs whatever it lacks.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { buildPackage, buildSite, buildVectorRunners, commandLine } from './build.ts';
import { buildCore } from './core.ts';
import { fuzz } from './fuzz.ts';
import { format, linters } from './lint.ts';
import { chosen, packageProgram, SetupError } from './shell.ts';
import { test } from './test.ts';
import { npmPackages } from './tools.ts';

const tasks: Record<string, (args: string[]) => unknown> = {
  async start(args) {
    npmPackages();
    buildPackage();
    buildSite();
    process.argv = [process.execPath, commandLine, 'serve', ...args];
    await import(pathToFileURL(commandLine).href);
  },
  build(wanted) {
    npmPackages();
    const parts = { cli: buildPackage, site: buildSite, vectors: buildVectorRunners };
    for (const [, buildPart] of chosen(parts, wanted)) buildPart();
  },
  // npm runs this to pack the package, and to install it from a git URL.
  prepare() {
    if (!existsSync(packageProgram('vite'))) npmPackages();
    buildPackage();
    buildSite();
  },
  test(stages) {
    npmPackages();
    return test(stages);
  },
  core([target, ...programs]) {
    if (target !== 'native' && target !== 'sanitize' && target !== 'wasm') {
      throw new SetupError('usage: npm run core -- native|sanitize|wasm [PROGRAM...]');
    }
    buildCore(target, programs);
  },
  fuzz,
  format() {
    npmPackages();
    format();
  },
  async lint(names) {
    npmPackages();
    for (const [name, check] of chosen(linters, names)) {
      const objections = await check();
      console.log(objections || `${name}: ok`);
      if (objections) process.exitCode = 1;
    }
  },
};

const [name = '', ...args] = process.argv.slice(2);
try {
  const task = tasks[name];
  if (!task) throw new SetupError(`The tasks are: ${Object.keys(tasks).join(', ')}.`);
  await task(args);
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
