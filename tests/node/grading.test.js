import fs from 'node:fs';
import path from 'node:path';
import { makeLink, makeZip, readLink } from 'microcade';
import { lessonChecker, makeHandIn, readLesson, shareLesson } from 'microcade/lessons';
import { describe, expect, test } from 'vitest';
import { answer, endlessVu, fill, lesson, microcade, writeFolder } from '../support/sketches.js';

const BASE = 'https://example.org/';
const [right, wrong] = [{ 'main.vcl': answer(7) }, { 'main.vcl': answer(8) }];
const inFolder = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]),
  );
const withChecks = (checks, solution, more) =>
  readLesson({
    'lesson.json': JSON.stringify({
      title: 'T',
      checks: checks.map((check) => ({ name: 'c', ...check })),
    }),
    ...inFolder('solution', solution),
    ...more,
  });
const messages = async (made, sketch) =>
  (await (await lessonChecker(made))(sketch)).checks.map(({ message }) => message);

describe('a check', () => {
  const box = (x, width = 20) => ({
    'main.vcl': `.giftag sprite, rgbaq, xyz2, xyz2\n.rgba 255, 0, 0\n.xyz ${x}, 10\n.xyz ${x + width}, 20\nxgkick vi00\n`,
  });

  test('says how a picture is off, and shows it', async () => {
    const made = withChecks([{ kind: 'picture' }], box(100));
    expect((await messages(made, box(103)))[0]).toMatch(/60 pixels differ.*3 too far right/);
    expect((await messages(made, box(100, 30)))[0]).toMatch(
      /spans 30×10 pixels, and should span 20×10/,
    );
    expect((await messages(made, box(900)))[0]).toMatch(/Nothing is drawn/);
    const { checks } = await (await lessonChecker(made))(box(103));
    expect(Object.keys(checks[0].pictures)).toEqual(['expected', 'actual', 'difference']);
  });

  test('keeps to its region, tolerance and outliers', async () => {
    const checks = [
      { region: [0, 0, 110, 30] },
      { outliers: 10 },
      { outliers: 9 },
      { tolerance: 255 },
      { tolerance: 254 },
    ];
    const made = withChecks(
      checks.map((check) => ({ kind: 'picture', ...check })),
      box(100),
    );
    expect((await messages(made, box(100, 21))).map(Boolean)).toEqual([
      false,
      false,
      true,
      false,
      true,
    ]);
  });

  test('runs under its pad, and with its files', async () => {
    const sketch = (colour) => ({
      'main.c': `#include "in.h"\n${fill(colour)}`,
      'in.h': '#define RED 255',
    });
    const checks = [
      { kind: 'picture' },
      { kind: 'picture', frames: [3], pad: [{ frame: 3, hold: ['A'] }] },
      { kind: 'picture', files: { 'in.h': 'other.h' } },
    ];
    const made = withChecks(checks, sketch('RED, mc_pad() ? 255 : 0, 0'), {
      'other.h': '#define RED 80',
    });
    expect(await messages(made, sketch('255, 0, 0'))).toEqual([
      undefined,
      expect.stringContaining('in frame 3, with A held'),
      expect.stringContaining('with another in.h'),
    ]);
  });

  test('that holds a button which the pad lacks says so', async () => {
    const made = withChecks([{ kind: 'picture', pad: [{ frame: 1, hold: ['rihgt'] }] }], box(100));
    await expect(lessonChecker(made)).rejects.toThrow(/the pad has no rihgt; .*right/i);
  });

  test('reads symbols, registers, sizes and notes', async () => {
    const count = { 'main.c': fill() };
    const byName = withChecks(
      [{ kind: 'memory', symbol: 'frames', frames: [4], equals: [5] }],
      count,
    );
    expect(await messages(byName, count)).toEqual([
      'in frame 4: frames is 4 and should be 5: 1 too small.',
    ]);
    const vu = { 'main.vsm': 'nop iaddiu vi01, vi00, 3\nnop[E] isw.x vi01, 1023(vi00)\nnop nop\n' };
    const checks = [
      { kind: 'register', register: 'vu1.vi1', equals: [3] },
      { kind: 'size', export: '.bin', most: 16 },
      { kind: 'notes' },
    ];
    expect(await messages(withChecks(checks, vu), vu)).toEqual([
      undefined,
      expect.stringMatching(/over the budget of 16/),
      expect.stringMatching(/main.vsm:2:.*warning/),
    ]);
  });

  test('hears a note that the answer silences, unless the starter does too', async () => {
    const quiet = {
      'main.vcl': 'isw.x vi00, 1023(vi00)',
      'sketch.json': '{"allow": "store-over-harness"}',
    };
    const withStarter = (starter) =>
      withChecks([{ kind: 'notes' }], right, inFolder('starter', starter));
    expect(await messages(withStarter(right), quiet)).toEqual([expect.stringContaining('1023')]);
    expect(await messages(withStarter(quiet), quiet)).toEqual([undefined]);
  });

  test.each([
    ['{"title": "T",\n"checks": [{"name": "c",\n"kind": "sound"}]}', 3],
    ['{"title": "T", "checks": [{"name": "c", "kind": "notes",\n"frame": 2}]}', 2],
    ['{"title": "T", "checks": [{"name": "c", "kind": "notes",\n\n"files": {"a": "gone"}}]}', 3],
    ['{"title": "T", "checks": [{"name": "c", "kind": "picture",\n"equals": [1]}]}', 2],
    ['{"title": "T", "checks": [{"name": "c", "kind": "picture",\n"region": [9, 9, 0, 9]}]}', 2],
    [
      '{"title": "T", "checks": [{"name": "c", "kind": "memory", "symbol": "a",\n"equals": []}]}',
      2,
    ],
  ])('that is miswritten is an error at its line', (json, line) => {
    const diagnostic = expect.objectContaining({ file: 'lesson.json', line });
    expect(() => readLesson({ 'lesson.json': json })).toThrow(
      expect.objectContaining({ diagnostic }),
    );
  });

  test('of a shared lesson gives the same verdict, without the solution', async () => {
    const whole = withChecks(
      [
        { kind: 'picture', seeds: [1, 2] },
        { kind: 'memory', memory: 'vu1.data', count: 12, as: 'f32' },
      ],
      box(100),
    );
    const { files } = await readLink(await makeLink(await shareLesson(whole), BASE));
    expect(Object.keys(files).join()).not.toContain('solution');
    for (const sketch of [box(100), box(101)]) {
      expect(await messages(readLesson(files), sketch)).toEqual(await messages(whole, sketch));
    }
  });
});

describe('microcade check', () => {
  const folder = writeFolder(lesson);
  const grades = (...args) => JSON.parse(microcade('check', folder, ...args, '--json').stdout);
  const pointsOf = (...args) =>
    Object.fromEntries(
      grades(...args).map(({ student, points }) => [path.basename(student), points]),
    );
  const zipFile = (files) => path.join(writeFolder({ 'all.zip': makeZip(files) }), 'all.zip');

  test('exits with 0 only if all pass', () => {
    const [solution, starter] = ['solution', 'starter'].map((name) => path.join(folder, name));
    expect(microcade('check', folder, solution).status).toBe(0);
    expect(microcade('check', folder, solution, starter)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('7 too small'),
    });
    expect(microcade('check', folder, 'nowhere').status).toBe(2);
  });

  test('takes bulk downloads, and a bad hand-in fails alone', async () => {
    const bulk = {
      'Ada_1_assignsubmission_file_/work.zip': makeZip(inFolder('top', right)),
      'Bo_2_assignsubmission_file_/main.vcl': answer(8),
      'Cy_3_assignsubmission_onlinetext_/onlinetext.html': `<p><a href="${await makeLink(right, BASE)}">mine</a></p>`,
      'named.zip': makeZip(makeHandIn('Di', { seven: right, other: wrong })),
      'endless.zip': makeZip({ 'main.vcl': endlessVu }),
      'broken.zip': 'not a zip',
      'huge.zip': makeZip({ 'main.vcl': ' '.repeat(40 << 20) }),
      'ed_17_99_main.vcl': answer(7),
      '__MACOSX/._named.zip': '',
    };
    const wanted = {
      Ada_1_assignsubmission_file_: 3,
      Bo_2_assignsubmission_file_: 1,
      Cy_3_assignsubmission_onlinetext_: 3,
      Di: 3,
      'endless.zip': 0,
      'broken.zip': 0,
      'huge.zip': 0,
      ed_17: 3,
    };
    expect(pointsOf(zipFile(inFolder('class', bulk)))).toEqual(wanted);
    const all = grades(writeFolder(bulk));
    expect(all.map(({ fault }) => fault).filter(Boolean)).toEqual([
      expect.stringContaining('cannot be read'),
      expect.stringContaining('32 MiB'),
    ]);
  });

  test("refuses a symbolic link to another student's work", () => {
    const all = writeFolder({ 'ann/main.vcl': answer(7), 'bob/notes.md': '' });
    fs.symlinkSync('../ann/main.vcl', path.join(all, 'bob/main.vcl'));
    expect(grades(all)).toMatchObject([
      { passed: true },
      { fault: expect.stringContaining('symbolic link') },
    ]);
  });

  test('takes a list of links', async () => {
    const [good, bad] = await Promise.all([right, wrong].map((files) => makeLink(files, BASE)));
    const lists = writeFolder({
      'a.csv': `\ufeffName;Link\r\n"Lee; Ann";${good}\r\n\r\nBob;${bad}\nBare;${BASE}\rCut;${good.slice(0, -9)}\r\n`,
      'b.txt': `${good}\nEve: ${bad}\n`,
    });
    expect(pointsOf(path.join(lists, 'a.csv'), path.join(lists, 'b.txt'))).toEqual({
      'Lee; Ann': 3,
      Bob: 1,
      Bare: 0,
      Cut: 0,
      'b.txt:1': 3,
      Eve: 1,
    });
  });

  test('fails a written-in result under a new seed', () => {
    const dump = path.join(writeFolder(), 'data');
    microcade('run', path.join(folder, 'solution'), '--dump', `vu1.data=${dump}`);
    const cheat = writeFolder({
      'main.vcl': `.ints ${fs.readFileSync(dump).readUInt32LE()}, 0, 0, 0\niaddiu n, vi00, 0\n`,
    });
    expect([grades(cheat)[0].passed, grades(cheat, '--seed', '77')[0].passed]).toEqual([
      true,
      false,
    ]);
  });

  test('grades a course', () => {
    const other = { ...lesson, 'lesson.json': lesson['lesson.json'].replace('"id":"seven",', '') };
    const course = writeFolder({ ...inFolder('1-first', other), ...inFolder('2-second', other) });
    const [grade] = JSON.parse(
      microcade('check', course, zipFile(makeHandIn('Di', { '2-second': right })), '--json').stdout,
    );
    expect(grade).toMatchObject({
      points: 3,
      outOf: 6,
      lessons: [{ checks: [{ message: 'not handed in' }, {}] }, { passed: true }],
    });
  });

  test("keeps a student's text as text", () => {
    const out = writeFolder();
    const names = ['=cmd|"/c calc"!A1', '@SUM(1)\n+2', '<img src=x onerror=alert(1)>\x1b[2J'];
    const handIns = writeFolder(
      Object.fromEntries(
        names.map((name, index) => [`${index}.zip`, makeZip(makeHandIn(name, { seven: wrong }))]),
      ),
    );
    const { stdout } = microcade(
      'check',
      folder,
      handIns,
      '--csv',
      `${out}/a.csv`,
      '--html',
      `${out}/a.html`,
    );
    const [csv, html] = ['a.csv', 'a.html'].map((name) =>
      fs.readFileSync(path.join(out, name), 'utf8'),
    );
    expect(csv).toContain(`"'=cmd|""/c calc""!A1",1,3,0,1,`);
    expect(csv).toContain(`"'@SUM(1)\n+2"`);
    expect(html).toContain('&#60;img src=x');
    expect(html).not.toContain('<img src=x');
    expect(stdout.trimEnd().split('\n')).toHaveLength(4);
    expect(stdout).not.toContain('\x1b');
  });

  test('reports pictures, and animates open tasks', () => {
    const checks = [
      { name: 'p', kind: 'picture' },
      { name: 'e', kind: 'eye', frames: [4] },
    ];
    const open = writeFolder({
      'lesson.json': JSON.stringify({ title: 'T', checks }),
      'solution/main.c': fill(),
    });
    microcade(
      'check',
      open,
      writeFolder({ 'main.c': fill('0, frames * 60, 0') }),
      '--html',
      `${open}/a.html`,
    );
    expect(
      fs
        .readFileSync(`${open}/a.html`, 'utf8')
        .match(/data:image\/\w+/g)
        .map((start) => start.slice(11)),
    ).toEqual(['png', 'png', 'png', 'gif']);
  });
});
