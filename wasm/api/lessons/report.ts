// Grades as a table, a CSV file and an HTML page. Students' text stays text in each.
import { toBase64 } from '@exodus/bytes/base64.js';
import Papa from 'papaparse';
import { encodePng } from '../png.ts';
import type { CheckResult, Grade, Lesson } from './types.ts';

/** What went wrong first, if anything did. */
export function firstProblem({ fault, lessons }: Grade): string {
  const failures = lessons.flatMap(({ id, checks }) =>
    checks.flatMap(({ message }) =>
      message ? `${lessons.length > 1 ? `${id}: ` : ''}${message}` : [],
    ),
  );
  return fault ?? failures[0] ?? '';
}

/** A heading row, and a row for each student with the points for each check. */
export function gradeTable(lessons: Lesson[], grades: Grade[]): (string | number)[][] {
  const names = lessons.flatMap(({ id, checks }) =>
    checks.map(({ name }) => (lessons.length > 1 ? `${id}: ${name}` : name)),
  );
  const rowOf = (grade: Grade) => [
    grade.student,
    grade.points,
    grade.outOf,
    ...grade.lessons.flatMap(({ checks }) =>
      checks.map(({ passed, points }) => (passed === undefined ? 'by eye' : points)),
    ),
    firstProblem(grade),
    grade.source,
  ];
  return [
    ['Student', 'Points', 'Out of', ...names, 'First problem', 'Hand-in'],
    ...grades.map(rowOf),
  ];
}

export function gradesAsCsv(lessons: Lesson[], grades: Grade[]): string {
  // The mark tells Excel that it is UTF-8. Every text is quoted, for the sake of a spreadsheet that
  // divides cells at semicolons, and a formula may hide behind blanks.
  const options = {
    quotes: (cell: unknown) => typeof cell === 'string',
    escapeFormulae: /^\s*[=+\-@＝＋－＠]|^[\t\r]/,
  };
  return `\ufeff${Papa.unparse(gradeTable(lessons, grades), options)}\r\n`;
}

function escaped(text: string | number): string {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function figure(caption: string, type: string, bytes: Uint8Array): string {
  return `<figure><img alt="${caption}" src="data:image/${type};base64,${toBase64(bytes)}"><figcaption>${caption}</figcaption></figure>`;
}

function checkItem({
  name,
  passed,
  message,
  figure: count,
  pictures,
  animation,
}: CheckResult): string {
  const shown = Object.entries(pictures ?? {}).map(([caption, picture]) =>
    figure(caption, 'png', encodePng(picture)),
  );
  if (animation) shown.push(figure('to mark by eye', 'gif', animation));
  const mark = passed === undefined ? 'eye' : passed ? 'pass' : 'fail';
  const details = [count, message]
    .filter((part) => part !== undefined)
    .map((part) => `<p>${escaped(part)}</p>`);
  return `<li class="${mark}">${escaped(name)}${details.join('')}${shown.join('')}</li>`;
}

export function reportSection({ student, points, outOf, fault, lessons }: Grade): string {
  const body = fault
    ? `<p>${escaped(fault)}</p>`
    : lessons
        .map(
          ({ id, checks }) => `<h3>${escaped(id)}</h3><ul>${checks.map(checkItem).join('')}</ul>`,
        )
        .join('');
  return `<section><h2>${escaped(student)}: ${points} of ${outOf}</h2>${body}</section>\n`;
}

/** A report is this, the students' sections as they come, and `reportEnd`. */
export const REPORT_START = `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Microcade grades</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
main { display: grid; grid-template-columns: minmax(0, 1100px); justify-content: center; padding: 24px }
header { order: -1; overflow-x: auto }
table { border-collapse: collapse }
td, th { padding: 4px 14px 4px 0; border-bottom: 1px solid #8885; text-align: left; vertical-align: top }
section { margin-top: 24px; border-top: 1px solid #8885; content-visibility: auto }
li p { margin: 2px 0; opacity: 0.8 }
.pass::marker { content: "✓ "; color: #1a9a6c } .fail::marker { content: "✗ "; color: #e0465a }
figure { display: inline-block; margin: 6px 12px 6px 0 }
img { width: 320px; height: 240px; background: #000; image-rendering: pixelated }
</style><main>
`;

export function reportEnd(lessons: Lesson[], grades: Grade[]): string {
  const rows = gradeTable(lessons, grades).map((cells, index) => {
    const tag = index ? 'td' : 'th';
    return `<tr>${cells.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join('')}</tr>`;
  });
  return `<header><h1>Grades</h1><table>${rows.join('\n')}</table></header></main></html>\n`;
}
