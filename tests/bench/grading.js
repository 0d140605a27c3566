import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { makeZip } from '../../build/cli/api.js';
import { commandLine, endlessVu, readFolder, root, writeFolder } from '../support/sketches.js';
import { edited } from './programs.js';
import { printTable, timeOf } from './report.js';

const lesson = path.join(root, 'examples/lessons/vu1/04-starfield');
const PRINT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** One in twenty is broken or endless, and one in four of the rest is wrong. */
function handIn(index, right, wrong) {
  if (index % 40 === 0) return makeZip({ ...right, 'main.vcl': endlessVu });
  if (index % 20 === 0) return 'not a zip';
  return makeZip(edited(index % 4 === 1 ? wrong : right, index % 97));
}

export async function grading() {
  const [right, wrong] = ['solution', 'starter'].map((name) => readFolder(path.join(lesson, name)));
  const rows = [];
  for (const count of [200, 2000]) {
    const folder = writeFolder(
      Object.fromEntries(
        Array.from({ length: count }, (_, index) => [`${index}.zip`, handIn(index, right, wrong)]),
      ),
    );
    let result;
    const args = ['--import', PRINT_MEMORY, commandLine, 'check', lesson, folder, '--json'];
    const time = await timeOf(() => {
      result = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
    });
    const passed = JSON.parse(result.stdout).filter((grade) => grade.passed).length;
    const peak = Math.max(...result.stderr.trim().split('\n').map(Number)) / 1000;
    rows.push({
      'hand-ins': String(count),
      passed: String(passed),
      seconds: time / 1000,
      'peak MB': peak,
    });
  }
  printTable(rows);
}
