// The commands that turn a sketch into another form: build, link and unpack.
import type { Command } from 'commander';
import { build, makeLink, readLink } from 'microcade';
import { readSketch, writeFolder } from './disk.ts';
import { baseOption, forceOption, SKETCH_HELP, seedOption } from './options.ts';
import { print, printDiagnostics } from './terminal.ts';

interface OutOptions {
  out: string;
  force?: boolean;
}

async function buildForConsole(source: string, options: OutOptions & { seed: number }) {
  const program = await build(await readSketch(source), options);
  print(program.output);
  printDiagnostics(program.diagnostics);
  if (program.ok) writeFolder(options.out, program.exports(), options.force);
  else process.exitCode = 1;
}

export function addFileCommands(cli: Command): void {
  cli
    .command('build')
    .description('write the files for a real console')
    .argument('<sketch>', SKETCH_HELP)
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(seedOption())
    .addOption(forceOption())
    .action(buildForConsole);

  cli
    .command('link')
    .description('print a link that holds the whole sketch')
    .argument('<sketch>', SKETCH_HELP)
    .addOption(baseOption())
    .action(async (source: string, options: { base: string }) => {
      print(`${await makeLink(await readSketch(source), options.base)}\n`);
    });

  cli
    .command('unpack')
    .description("write a link's files")
    .argument('<link>')
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(forceOption())
    .action(async (link: string, { out, force }: OutOptions) => {
      writeFolder(out, (await readLink(link)).files, force);
    });
}
