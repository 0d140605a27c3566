import { build } from 'microcade';

export async function debug(files, frames = 1, options = undefined) {
  const program = await build(files, options);
  if (!program.ok) throw new Error(JSON.stringify(program.diagnostics));
  const machine = program.debug();
  machine.run(frames);
  return machine;
}

export const at = (line, file = 'main.vcl') => ({ file, line });

/** The number of the line that holds `words`. */
export const lineWith = (source, words) =>
  source.split('\n').findIndex((line) => line.includes(words)) + 1;

/** The line of the step that is about to run. */
export function lineOf(machine) {
  const { pipeline, step } = machine.moment();
  return pipeline.find((each) => each.step === step).lines[0].line;
}

export const walk = (machine, count, ...move) =>
  Array.from({ length: count }, () => machine.step(...move) && lineOf(machine));
