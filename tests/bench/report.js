const rounded = (cell) =>
  typeof cell === 'number' ? String(Number(cell.toPrecision(3))) : String(cell ?? '');

/** Prints rows of objects as Markdown. */
export function printTable(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(rounded))];
  const widths = lines[0].map((_, column) =>
    Math.max(3, ...lines.map((cells) => cells[column].length)),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  console.log();
  for (const cells of lines)
    console.log(`| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`);
}

export async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function medianTime(count, work) {
  const times = [];
  for (let turn = 0; turn < count; turn++) times.push(await timeOf(() => work(turn)));
  return median(times);
}
