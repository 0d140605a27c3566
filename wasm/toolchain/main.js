// What `npm run` runs. Each task first installs whatever it lacks.
import { buildCore } from './core.js';
import { format, linters } from './lint.js';
import { SetupError } from './shell.js';
import { npmPackages } from './tools.js';

/** @type {Record<string, (args: string[]) => unknown>} */
const tasks = {
  core([target, ...programs]) {
    if (target !== 'native' && target !== 'sanitize' && target !== 'wasm') {
      throw new SetupError('usage: npm run core -- native|sanitize|wasm [PROGRAM...]');
    }
    buildCore(target, programs);
  },
  format() {
    npmPackages();
    format();
  },
  async lint(names) {
    npmPackages();
    for (const [name, check] of Object.entries(linters)) {
      if (names.length && !names.includes(name)) continue;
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
