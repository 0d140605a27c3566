// npm run bench -- [SECTION]... [--peer CHIP=COMMAND]...
import { parseArgs } from 'node:util';
import { chips } from './chips.js';
import { grading } from './grading.js';
import { page } from './page.js';
import { hour, sizes, sketches } from './sketches.js';

const sections = { chips, sketches, sizes, page, grading, hour };

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: 'string', multiple: true, default: [] } },
});
const unknown = positionals.find((name) => !(name in sections));
if (unknown) throw new Error(`The sections are: ${Object.keys(sections).join(', ')}.`);

for (const [name, measure] of Object.entries(sections)) {
  if (positionals.length && !positionals.includes(name)) continue;
  console.log(`\n## ${name}`);
  await measure(values);
}
