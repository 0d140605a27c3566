// Source that is written inside the element.
import type { Files } from 'microcade';

/** Takes off the indentation that the page's own markup gave every line. */
function dedent(text: string): string {
  const lines = text
    .replace(/^[ \t]*\n/, '')
    .trimEnd()
    .split('\n');
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/[^ \t]/));
  const common = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return `${lines.map((line) => line.slice(common)).join('\n')}\n`;
}

function likelyName(text: string): string {
  if (/^\s*#\s*include\s*<(PR\/)?(ultra64|gs2dex|gbi)\.h>/m.test(text)) return 'main.c';
  if (/^\s*\.(rsp|create)\b/m.test(text)) return 'main.rsp';
  return /\b(move|dc)\.[bwl]\s|engine\.asm/i.test(text) ? 'main.asm' : 'main.vcl';
}

/** Each child with `data-file` is a file. Without any, the element's whole text is one. */
export function inlineFiles(element: HTMLElement): Files {
  const parts = [...element.querySelectorAll<HTMLElement>('[data-file]')];
  if (parts.length) {
    return Object.fromEntries(
      parts.map(({ dataset, textContent }) => [dataset.file, dedent(textContent)]),
    );
  }
  const text = dedent(element.textContent);
  if (!text.trim()) throw new Error('it has neither a src attribute nor source inside it');
  return { [element.getAttribute('file') ?? likelyName(text)]: text };
}
