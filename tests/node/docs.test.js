// Runs the manual's samples. A block that is fenced with a file name is a whole sketch, together
// with any such blocks that follow it at once; one fenced `js example` says what it prints.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Lexer } from 'marked';
import { build, formatDiagnostic, languageHelp } from 'microcade';
import { readLesson } from 'microcade/lessons';
import { describe, expect, test } from 'vitest';
import { root, writeFolder } from '../support/sketches.js';

const pages = [
  'README.md',
  ...fs.readdirSync(path.join(root, 'docs')).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: fs.readFileSync(path.join(root, name), 'utf8') }));

function samplesOf(text) {
  const samples = [];
  let open;
  for (const { type, lang = '', text: code } of Lexer.lex(text)) {
    const file = type === 'code' && lang.split(' ')[1];
    if (file && (!open || file in open)) {
      open = {};
      samples.push(open);
    }
    if (file) open[file] = code;
    else if (type !== 'space') open = undefined;
  }
  for (const [, file, code] of text.matchAll(/data-file="(.+?)">([^<]+)</g)) {
    samples.push({ [file]: code.replace(/^ {4}/gm, '') });
  }
  return samples;
}

async function runSample(files) {
  if (files['lesson.json']) return expect(readLesson(files).checks).not.toEqual([]);
  if (files.example) {
    // Inside the package, its own name leads to it.
    const script = path.join(writeFolder({ 'example.mjs': files.example }), 'example.mjs');
    const printed = [...files.example.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(
      ([, line]) => `${line}\n`,
    );
    const result = spawnSync(process.execPath, [script], { encoding: 'utf8' });
    return expect(result).toMatchObject({ stderr: '', stdout: printed.join('') });
  }
  const machine = (await build(files)).start();
  machine.run(3);
  expect(machine.diagnostics.map(formatDiagnostic)).toEqual([]);
  expect(new Uint32Array(machine.picture().pixels.buffer).some((pixel) => pixel << 8)).toBe(true);
}

describe.each(pages)('$name', ({ name, text }) => {
  test('has links that lead somewhere', () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !fs.existsSync(path.join(root, name, '..', target)))).toEqual(
      [],
    );
    if (name !== 'README.md') expect(pages[0].text).toContain(`(${name})`);
  });

  test.each(samplesOf(text))('has a sample that works: %#', runSample);
});

// `npx vitest run -c tests/vitest.config.js docs --update` writes it again.
test("the instruction reference is what the core's tables say", async () => {
  const languages = { vu: 'VU1, VCL and the GS', rsp: 'The RSP', m68k: 'The 68000' };
  const cell = (text) => text.replace(/[|<*\\]/g, '\\$&');
  const parts = [
    "# Instruction reference\n\nThis is generated from the tables that the chips, the assemblers and the editor's help use.\n",
  ];
  for (const [language, title] of Object.entries(languages)) {
    const rows = (await languageHelp(language)).map(
      ({ syntax, text }) => `| \`${syntax.replaceAll('|', '\\|')}\` | ${cell(text)} |\n`,
    );
    parts.push(`## ${title}\n\n| syntax | meaning |\n| --- | --- |\n${rows.join('')}`);
  }
  await expect(parts.join('\n')).toMatchFileSnapshot(path.join(root, 'docs/reference.md'));
});
