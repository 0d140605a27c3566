// tests/lessons/COURSE.json lists answers that students might give, each as edits of a solution:
// { "lesson": "01-name", "kind": "wrong" | "hard-coded" | "different", "edits": [[file, from, to]] }
import fs from 'node:fs';
import path from 'node:path';
import { build, decodeText } from 'microcade';
import { lessonChecker, readCourse } from 'microcade/lessons';
import { describe, expect, test } from 'vitest';
import { readFolder, root } from '../support/sketches.js';

const folder = path.join(root, 'examples/lessons');
const courses = fs.readdirSync(folder).filter((name) => !name.includes('.'));

function edited(sketch, edits) {
  const files = { ...sketch };
  for (const [file, from, to] of edits) {
    expect(decodeText(files[file])).toContain(from);
    files[file] = decodeText(files[file]).replace(from, () => to);
  }
  return files;
}

/** Fails the test on an error, and returns the first frame's colours. */
async function coloursOf(sketch) {
  const program = await build(sketch);
  const machine = program.start();
  expect(machine.run(2), JSON.stringify(machine.diagnostics)).toBe(true);
  const colours = new Set(new Uint32Array(machine.picture().pixels.buffer));
  machine.dispose();
  program.dispose();
  return colours;
}

describe.each(courses)('the %s course', (course) => {
  const lessons = readCourse(readFolder(path.join(folder, course)));
  const answers = JSON.parse(fs.readFileSync(path.join(root, 'tests/lessons', `${course}.json`)));

  test('has a wrong answer for each lesson, a hard-coded one and a different right one', () => {
    const lessonsWith = (wanted) =>
      answers.filter(({ kind }) => kind === wanted).map(({ lesson }) => lesson);
    expect(new Set(lessonsWith('wrong'))).toEqual(new Set(lessons.map(({ id }) => id)));
    expect(lessonsWith('hard-coded')).not.toEqual([]);
    expect(lessonsWith('different')).not.toEqual([]);
  });

  test.each(lessons)('$id passes right answers and no others', async (lesson) => {
    const check = await lessonChecker(lesson);
    const { checks } = await check(lesson.solution);
    expect(checks.flatMap(({ message }) => message ?? [])).toEqual([]);
    expect((await check(lesson.starter)).passed).toBe(false);
    expect((await coloursOf(lesson.starter)).size, 'the starter draws something').toBeGreaterThan(
      1,
    );
    expect(lesson.hints.length).toBeGreaterThan(1);
    expect(lesson.text, 'a figure or a diagram').toMatch(/^```figure|!\[/m);
    for (const [, name] of lesson.text.matchAll(/^```figure\n(.+)/gm)) {
      const prefix = `${name}/`;
      const inside = Object.entries(lesson.files).filter(([path]) => path.startsWith(prefix));
      await coloursOf(
        Object.fromEntries(inside.map(([path, file]) => [path.slice(prefix.length), file])),
      );
    }

    for (const { kind, edits } of answers.filter((answer) => answer.lesson === lesson.id)) {
      const answer = edited(lesson.solution, edits);
      expect((await build(answer)).ok, `the ${kind} answer builds`).toBe(true);
      expect((await check(answer)).passed, `the ${kind} answer`).toBe(kind === 'different');
    }
  });
});
