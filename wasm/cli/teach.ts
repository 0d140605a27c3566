import type { Command } from 'commander';
import { baseOption, forceOption, parseSeed } from './options.ts';

export function addTeachingCommands(cli: Command): void {
  cli
    .command('check')
    .description('grade hand-ins against a lesson or a course')
    .argument('<lesson>', 'the folder, zip or link of a lesson, or a folder or zip of lessons')
    .argument('<submission...>', 'sketches, hand-ins, folders or zips of those, or lists of links')
    .option('--csv <file>', 'write a row for each student')
    .option('--html <file>', 'write a report with pictures')
    .option(
      '--seed <n>',
      'also check with this seed; may be repeated',
      (text, earlier: number[] = []) => [...earlier, parseSeed(text)],
    )
    .option('--json', 'print the grades as JSON')
    .action(async (lesson, submissions, options) =>
      (await import('./grade.ts')).check(lesson, submissions, options),
    );

  cli
    .command('share')
    .description("print a lesson's link for students, without the solution")
    .argument('<lesson>', 'a folder or a zip')
    .option('--out <file>', 'write a zip in place of the link')
    .addOption(baseOption())
    .addOption(forceOption())
    .action(async (lesson, options) => (await import('./grade.ts')).share(lesson, options));
}
