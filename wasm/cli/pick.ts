import type { Command } from 'commander';
import { build, type Fragment, type Line, type PixelHistory, type Place } from 'microcade';
import { readSketch } from './disk.ts';
import { framesOption, holdOption, SKETCH_HELP, seedOption, wholeNumber } from './options.ts';
import { runFrames } from './run.ts';
import { asUsage, print, printDiagnostics, printJson } from './terminal.ts';

interface PickOptions {
  frames: number;
  seed: number;
  hold?: string[];
  json?: boolean;
}

const placeText = ({ memory, address = 0, symbol }: Place) =>
  memory ? ` at ${memory} 0x${address.toString(16)}${symbol ? ` (${symbol})` : ''}` : '';

function lineText(verb: string, line?: Line): string {
  return line ? `, ${verb} ${line.file}:${line.line}${lineText('called at', line.calledAt)}` : '';
}

function fragmentLines(fragment: Fragment, index: number): string[] {
  const { shape, rejected, colour, vertices, stages, equations, commands, sources } = fragment;
  const corners = vertices.map(([x, y]) => ` (${+x.toFixed(2)}, ${+y.toFixed(2)})`).join('');
  const outcome = rejected ? `rejected: ${rejected}` : `leaves ${colour.join(', ')}`;
  const details = [
    ...stages.map(({ name, values }) => `${name}: ${values.join(', ')}`),
    ...equations.map(({ name, value }) => `${name} = ${value}`),
    ...commands.map(
      ({ stream, name, line, issuer, ...place }) =>
        `${stream} ${name}${placeText(place)}${lineText('written by', line)}${lineText('sent by', issuer)}`,
    ),
    ...sources
      .filter(({ line, memory }) => line || memory)
      .map(
        ({ role, vertex, line, ...place }) =>
          `${role}${vertex ? ` of vertex ${vertex}` : ''}${placeText(place)}${lineText('from', line)}`,
      ),
  ];
  return [`${index + 1}. ${shape}${corners} ${outcome}`, ...details.map((text) => `   ${text}`)];
}

function historyText({ x, y, frame, colour, fragments, earlier }: PixelHistory): string {
  return [
    `Pixel (${x}, ${y}) of frame ${frame} is ${colour.join(', ')}.`,
    ...(earlier ? [`${earlier} earlier fragments are left out.`] : []),
    ...fragments.flatMap(fragmentLines),
    '',
  ].join('\n');
}

async function pick(source: string, x: number, y: number, options: PickOptions): Promise<void> {
  const program = await build(await readSketch(source), options);
  const machine = program.ok ? program.debug() : undefined;
  if (machine) {
    asUsage(() => machine.setPad(options.hold ?? []));
    runFrames(machine, Math.max(options.frames, 1), () => {});
  }
  const diagnostics = [...program.diagnostics, ...(machine?.diagnostics ?? [])];
  printDiagnostics(diagnostics);
  if (!machine || diagnostics.some(({ severity }) => severity === 'error')) {
    process.exitCode = 1;
    return;
  }
  const history = asUsage(() => machine.pick(x, y));
  if (options.json) printJson(history);
  else print(historyText(history));
}

export function addPickCommand(cli: Command): void {
  cli
    .command('pick')
    .description('say why a pixel has its colour, back to the source lines')
    .argument('<sketch>', SKETCH_HELP)
    .argument('<x>', 'from the left', wholeNumber(0, 9999))
    .argument('<y>', 'from the top', wholeNumber(0, 9999))
    .addOption(framesOption())
    .addOption(holdOption())
    .addOption(seedOption())
    .option('--json', 'print the result as JSON')
    .action(pick);
}
