// `npm test`: the linters, the native tests under sanitizers, the core in Node, the page in Chromium.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { buildPackage, buildSite, buildVectorRunners } from './build.ts';
import { buildCore, buildFolder } from './core.ts';
import { linters } from './lint.ts';
import { announce, capture, chosen, inParallel, packageProgram, root } from './shell.ts';
import { chromium, firefox } from './tools.ts';

const total = { passed: 0, failed: 0, skipped: 0 };

/** A program that fails without naming a failed test counts as one failure, as does an empty run. */
function record(
  name: string,
  { ok, output }: { ok: boolean; output: string },
  { passed = 0, failed = 0, skipped = 0 }: { passed?: number; failed?: number; skipped?: number },
) {
  if (!ok || passed + skipped === 0) failed ||= 1;
  total.passed += passed;
  total.failed += failed;
  total.skipped += skipped;
  if (failed) console.log(output);
  const skips = skipped ? `, ${skipped} skipped` : '';
  console.log(`  ${failed ? 'FAIL' : 'ok  '} ${name} (${passed} of ${passed + failed}${skips})`);
}

async function lint() {
  for (const [name, check] of Object.entries(linters)) {
    const output = await check();
    record(name, { ok: !output, output }, { passed: output ? 0 : 1 });
  }
}

async function unit() {
  buildCore('sanitize', ['unit_tests']);
  const names = readdirSync(path.join(root, 'tests', 'unit'), { recursive: true })
    .map((file) => path.basename(String(file), '.c'))
    .filter((name) => name.endsWith('_test'));
  await inParallel(names, async (name) => {
    const result = await capture(path.join(buildFolder('sanitize'), 'unit', name), []);
    const count = (line: RegExp) => result.output.match(line)?.length ?? 0;
    const [passed, ran] = [count(/\[ +OK \]/g), count(/\[ RUN +\]/g)];
    const skipped = Number(/\[ +SKIPPED \] (?:\w+: )?(\d+) test/.exec(result.output)?.[1] ?? 0);
    record(name, result, { passed, skipped, failed: ran - passed - skipped });
  });
}

async function vectors() {
  const shared = path.join(root, '..', 'shared');
  if (!existsSync(shared))
    return console.log('  The vector suites are skipped: there is no ../shared.');
  buildCore('sanitize', ['vectors']);
  buildVectorRunners();
  const suites: string[] = JSON.parse(
    readFileSync(path.join(root, 'tests/vectors/suites.json'), 'utf8'),
  );
  const runs = suites.flatMap((suite) => [
    // The workloads are long, so they run optimised.
    { suite, target: suite.startsWith('workloads') ? 'native' : 'sanitize' },
    { suite, target: 'wasm' },
  ]);
  await inParallel(runs, async ({ suite, target }) => {
    const [runner, folder] = [
      path.join(root, 'build', target, 'vectors'),
      path.join(shared, suite),
    ];
    const result = await (target === 'wasm'
      ? capture(process.execPath, [`${runner}.js`, folder])
      : capture(runner, [folder]));
    const [, passed = 0, failed = 0] = /^(\d+) passed, (\d+) failed$/m.exec(result.output) ?? [];
    record(`${suite}, ${target}`, result, { passed: Number(passed), failed: Number(failed) });
  });
}

/** Runs a test framework whose configuration writes a JSON report into build/reports. */
async function withReport(name: string, args: string[], env?: NodeJS.ProcessEnv) {
  const file = path.join(root, 'build', 'reports', `${name}.json`);
  rmSync(file, { force: true });
  const result = await capture(packageProgram(name), args, { env: { ...process.env, ...env } });
  return { result, report: existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {} };
}

let isBuilt = false;

function buildProduct() {
  if (isBuilt) return;
  buildPackage();
  buildSite();
  buildCore('native', ['digest']);
  isBuilt = true;
}

async function node() {
  buildProduct();
  const { result, report } = await withReport('vitest', ['run', '-c', 'tests/vitest.config.js']);
  const { numPassedTests: passed, numFailedTests: failed, numPendingTests: skipped } = report;
  record('the API and the command line', result, { passed, failed, skipped });
}

async function browser() {
  buildProduct();
  const { result, report } = await withReport(
    'playwright',
    ['test', '-c', 'tests/playwright.config.js'],
    { MICROCADE_CHROMIUM: chromium(), MICROCADE_FIREFOX: firefox() },
  );
  const { expected: passed, unexpected: failed, skipped } = report.stats ?? {};
  record('the page', result, { passed, failed, skipped });
}

/** @param wanted the stages to run, or none for all */
export async function test(wanted: string[]) {
  rmSync(path.join(root, 'build', 'scratch'), { recursive: true, force: true });
  for (const [name, stage] of chosen({ lint, unit, vectors, node, browser }, wanted)) {
    announce(`Testing: ${name}`);
    await stage().catch((error) => record(name, { ok: false, output: error.message }, {}));
  }
  if (total.skipped) console.log(`${total.skipped} tests were skipped.`);
  console.log(`${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed || !total.passed ? 1 : 0;
}
