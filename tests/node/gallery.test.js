import { createHash } from 'node:crypto';
import path from 'node:path';
import { build, encodePng, formatDiagnostic } from 'microcade';
import { expect, test } from 'vitest';
import { examples, writeFolder } from '../support/sketches.js';

// After a change that is meant: look at the picture, and run this file with --update.
test.each(examples)(
  '$name has no warning, fits a frame, and gives its picture',
  async ({ name, files }) => {
    const program = await build(files);
    const machine = program.debug();
    machine.run(90);
    expect([...program.diagnostics, ...machine.diagnostics].map(formatDiagnostic)).toEqual([]);
    const counted = machine.profile().budgets.filter(({ isEstimate }) => !isEstimate);
    expect(counted.filter(({ cycles, limit }) => cycles > limit)).toEqual([]);

    const picture = machine.picture();
    const saved = path.join(writeFolder({ [`${name}.png`]: encodePng(picture) }), `${name}.png`);
    expect(createHash('md5').update(picture.pixels).digest('hex'), saved).toMatchSnapshot();
    machine.dispose();
    program.dispose();
  },
);
