import fs from 'node:fs';
import path from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { build, encodePng, type Machine, messageOf, SketchError } from 'microcade';
import { readSketch, writeFile } from './disk.ts';
import { framesOption, holdOption, SKETCH_HELP, seedOption } from './options.ts';
import { asUsage, Progress, print, printDiagnostics, printJson, UsageError } from './terminal.ts';

interface Dump {
  memory: string;
  file: string;
}

interface RunOptions {
  frames: number;
  seed: number;
  hold?: string[];
  png?: string;
  dump?: Dump[];
  json?: boolean;
  watch?: boolean;
}

const SETTLE_MILLISECONDS = 50;

function parseDump(text: string, earlier: Dump[] = []): Dump[] {
  const [, memory, file] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!memory || !file) throw new InvalidArgumentError('Write MEMORY=FILE, as in rdram=out.bin.');
  return [...earlier, { memory, file }];
}

/** Names are checked before the run, so that a slip costs no wait. */
function prepare(machine: Machine, { hold = [], dump = [] }: RunOptions): void {
  asUsage(() => {
    machine.setPad(hold);
    for (const { memory } of dump) machine.memory(memory, 0, 0);
  });
}

export function runFrames(machine: Machine, frames: number, emit: (text: string) => void): void {
  const progress = new Progress('frames', frames);
  for (let running = true; running;) {
    running = machine.frame < frames && machine.run();
    const text = machine.takeOutput();
    if (text) progress.clear();
    emit(text);
    progress.update(machine.frame);
  }
  progress.clear();
}

function save(machine: Machine, { png, dump = [] }: RunOptions): void {
  if (png) writeFile(png, encodePng(machine.picture()));
  for (const { memory, file } of dump) writeFile(file, machine.memory(memory));
}

async function runOnce(source: string, options: RunOptions): Promise<boolean> {
  let output = '';
  const emit = (text: string) => {
    if (options.json) output += text;
    else print(text);
  };
  const program = await build(await readSketch(source), options);
  const machine = program.ok ? program.start() : undefined;
  try {
    if (machine) prepare(machine, options);
    emit(program.output);
    if (machine) runFrames(machine, options.frames, emit);
    const diagnostics = [...program.diagnostics, ...(machine?.diagnostics ?? [])];
    const ok = diagnostics.every(({ severity }) => severity !== 'error');
    printDiagnostics(diagnostics);
    if (ok && machine) save(machine, options);
    if (options.json) {
      const { width, height } = machine?.picture() ?? {};
      const frames = machine?.frame ?? 0;
      printJson({ ok, console: program.console, frames, width, height, diagnostics, output });
    }
    return ok;
  } finally {
    machine?.dispose();
    program.dispose();
  }
}

async function runAndReport(source: string, options: RunOptions): Promise<boolean> {
  try {
    return await runOnce(source, options);
  } catch (error) {
    if (!(error instanceof SketchError)) throw error;
    printDiagnostics([error.diagnostic]);
    if (options.json)
      printJson({ ok: false, frames: 0, diagnostics: [error.diagnostic], output: '' });
    return false;
  }
}

async function watch(source: string, options: RunOptions): Promise<void> {
  if (!fs.existsSync(source)) throw new UsageError('--watch follows a folder or a file');
  const isFolder = fs.statSync(source).isDirectory();
  // Editors save by replacing a file, so it is the folder that must be watched.
  const folder = isFolder ? source : path.dirname(source);
  const written = [options.png ?? [], (options.dump ?? []).map(({ file }) => file)].flat();
  const matters = (changed: string) =>
    isFolder
      ? written.every((file) => path.resolve(file) !== changed)
      : changed === path.resolve(source);

  let queue = Promise.resolve();
  const rerun = () => {
    queue = queue.then(async () => {
      const ok = await runAndReport(source, options).catch((error) =>
        console.error(messageOf(error)),
      );
      console.error(`${ok ? 'Ran' : 'Failed'}. Waiting for a change; Ctrl+C stops.`);
    });
  };
  const timer = setTimeout(rerun, SETTLE_MILLISECONDS);
  fs.watch(folder, { recursive: isFolder }, (_, name) => {
    if (matters(path.resolve(folder, name ?? ''))) timer.refresh();
  });
}

export function addRunCommand(cli: Command): void {
  cli
    .command('run')
    .description('build a sketch and run it')
    .argument('<sketch>', SKETCH_HELP)
    .addOption(framesOption())
    .addOption(holdOption())
    .addOption(seedOption())
    .option('--png <file>', 'write the last frame')
    .option(
      '--dump <memory=file>',
      'write a memory after the last frame; may be repeated',
      parseDump,
    )
    .option('--json', 'print the result as JSON')
    .option('--watch', 'run again whenever a file changes')
    .action(async (source: string, options: RunOptions) => {
      if (options.watch) await watch(source, options);
      else if (!(await runAndReport(source, options))) process.exitCode = 1;
    });
}
