// Each chip's workloads against its peer: one that is given as a command, or the stated baseline.
import { execFileSync, execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { hasShared, root, shared } from '../support/sketches.js';
import { printTable } from './report.js';

const REPEATS = { rdp: 40, vu1: 30 };
const workloads = path.join(shared, 'workloads');

const lastNumber = (output) => Number.parseFloat(String(output).trim().split('\n').at(-1));
const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

function yardstick() {
  const program = path.join(root, 'build/yardstick');
  execFileSync('cc', ['-O2', '-o', program, path.join(workloads, 'yardstick.c')]);
  return lastNumber(execFileSync(program));
}

export function chips({ peer }) {
  if (!hasShared) return console.log('There is no ../shared, which has the workloads.');
  const peers = Object.fromEntries(peer.map((text) => text.split(/=(.*)/s)));
  const table = Papa.parse(fs.readFileSync(path.join(workloads, 'peers.tsv'), 'utf8').trim(), {
    header: true,
  }).data;
  const speed = yardstick();
  console.log(`The yardstick takes ${speed} ms. Ratios are the peer's time over ours.`);

  const rows = [];
  for (const chip of new Set(table.map((row) => row.chip))) {
    const own = table
      .filter((row) => row.chip === chip)
      .map((row) => {
        const [file, repeats] = [
          path.join(workloads, chip, `${row.workload}.vec.gz`),
          String(REPEATS[chip] ?? 8),
        ];
        const args = ['--time', repeats, file];
        const native = lastNumber(execFileSync(path.join(root, 'build/native/vectors'), args));
        const wasm = lastNumber(
          execFileSync(process.execPath, [path.join(root, 'build/wasm/vectors.js'), ...args]),
        );
        const scale = speed / row.yardstick;
        const theirs = peers[chip]
          ? lastNumber(execSync(`${peers[chip]} "${file}" ${repeats}`))
          : row['wasm-node26'] * scale;
        return {
          chip,
          workload: row.workload,
          'native ms': native,
          'native ratio': (row.native * scale) / native,
          'wasm ms': wasm,
          "peer's wasm ms": theirs,
          'wasm ratio': theirs / wasm,
          peer: peers[chip] ? 'timed' : 'baseline',
        };
      });
    const mean = (key) => ({ [key]: geometricMean(own.map((row) => row[key])) });
    const blanks = { 'native ms': '', 'wasm ms': '', "peer's wasm ms": '' };
    rows.push(...own, {
      ...own[0],
      workload: '**mean**',
      ...blanks,
      ...mean('native ratio'),
      ...mean('wasm ratio'),
    });
  }
  printTable(rows);
}
