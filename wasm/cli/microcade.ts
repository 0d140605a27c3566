#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, SketchError } from 'microcade';
import { description, version } from '../../package.json';
import { addFileCommands } from './files.ts';
import { addPickCommand } from './pick.ts';
import { addRunCommand } from './run.ts';
import { addServeCommand } from './serve.ts';
import { addTeachingCommands } from './teach.ts';
import { printDiagnostics, UsageError } from './terminal.ts';

const cli = new Command('microcade').description(description).version(version).exitOverride();
addRunCommand(cli);
addPickCommand(cli);
addFileCommands(cli);
addTeachingCommands(cli);
addServeCommand(cli);

function reportAndChooseStatus(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode && 2;
  const { diagnostic } = error instanceof SketchError ? error : new SketchError(messageOf(error));
  printDiagnostics([diagnostic]);
  const isRefusedPath = error instanceof Error && 'syscall' in error;
  return error instanceof UsageError || isRefusedPath ? 2 : 1;
}

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

cli.parseAsync().catch((error) => {
  process.exitCode = reportAndChooseStatus(error);
});
