// The names that a source file defines, found by their look. It need not compile.
import type { LanguageName } from './fileKinds.ts';

export interface Definition {
  name: string;
  kind: 'keyword' | 'function' | 'constant' | 'type' | 'property' | 'variable';
  /** How it is written, with its parameters. */
  syntax: string;
  text: string;
  /** An instruction has no place. */
  file?: string;
  line?: number;
}

type Found = Pick<Definition, 'name' | 'kind' | 'syntax'>;
type Rule = [Definition['kind'], RegExp];

const SYNTAX_LIMIT = 200;
const LINE_LIMIT = 600;

// In each, the group `name` is the name, and the whole match is shown.
const C_RULES: Rule[] = [
  ['function', /(?<=^\s*#\s*define\s+)(?<name>\w+)\([^)]*\)/],
  ['constant', /^\s*#\s*define\s+(?<name>\w+).*/],
  ['type', /^(?:\}|typedef\b[^(]*?)\s*\b(?<name>\w+)(?=\s*(\[\d+\]|__attribute__.*)*;)/],
  ['function', /^[a-z_][\w *]*[ *](?!__attribute__)(?<name>\w+)\([^)]*\)/i],
  ['variable', /^[a-z_][\w *]*[ *](?<name>\w+)(\[[^\]]*\])*(?=\s*([=;,]|__attribute__))/i],
];

const ASSEMBLY_RULES: Rule[] = [
  ['function', /(?<=^\s*[.#]macro\s+)(?<name>\w+).*/i],
  ['function', /^\s*(?<name>\w+):?\s+macro\b.*/i],
  ['constant', /^\s*(?<name>\w+):?\s*(=|\s\.?(equ|set|assign[ac]?|rs\.[bwl])\b).*/i],
  ['constant', /^\s*(\.equ|\.set|\.definelabel|#define)\s+(?<name>\w+).*/i],
  ['variable', /^\s*(?<name>\w+):/],
];

const FIELDS = /^\s+(?:\w+[ *]+)+(\*?\w+(?:\[\w*\])*(?:, *\*?\w+(?:\[\w*\])*)*)(?: *: *\d+)?;/;

function byRules(rules: Rule[], code: string): Found[] {
  for (const [kind, pattern] of rules) {
    const match = pattern.exec(code);
    const name = match?.groups?.name;
    if (match && name) return [{ name, kind, syntax: match[0].replace(/^\s*\}/, 'typedef') }];
  }
  return [];
}

function fieldsOf(code: string): Found[] {
  const names = FIELDS.exec(code)?.[1]?.match(/(?<!\[)\b[a-z_]\w*/gi) ?? [];
  return names.map((name) => ({ name, kind: 'property', syntax: code }));
}

function splitComment(line: string, isC: boolean): [code: string, comment?: string] {
  const match = (isC ? /\/[/*]+ ?|^\s*\*+(?: |\/|$)/ : /(?:;+|\/\/) ?/).exec(line);
  if (!match) return [line];
  const comment = line.slice(match.index + match[0].length).replace(/\s*\*\/\s*$/, '');
  return [line.slice(0, match.index), /^[-=]{3}/.test(comment) ? '' : comment];
}

/** The static and the dynamic form of a GBI macro stand under one comment. */
function areTwins(a: string, b = ''): boolean {
  return a.replace(/^gs/, 'g') === b.replace(/^gs/, 'g');
}

export function definitionsIn(file: string, source: string, language: LanguageName): Definition[] {
  const isC = language === 'c';
  const definitions: Definition[] = [];
  let above: string[] = [];
  let aboveRecord: string[] | undefined;
  const lines = source.split(/\r?\n/);
  for (const [index, first] of lines.entries()) {
    if (first.length > LINE_LIMIT) continue;
    let line = first;
    // A list of parameters may run over several lines.
    for (
      let next = index + 1;
      isC && next < index + 4 && /^\S.*\([^)]*,\s*\\?$/.test(line);
      next++
    ) {
      line = line.replace(/\\$/, '') + (lines[next] ?? '');
    }
    const [code, comment] = splitComment(line, isC);
    if (!code.trim()) {
      above = comment === undefined ? [] : [...above, comment];
      continue;
    }
    if (/^(typedef\s+)?(struct|union)\b.*\{\s*$/.test(code)) aboveRecord = above;
    const isField = aboveRecord && /^\s/.test(code);
    const found = isField ? fieldsOf(code) : byRules(isC ? C_RULES : ASSEMBLY_RULES, code);
    if (code.startsWith('}')) [above, aboveRecord] = [aboveRecord ?? [], undefined];
    for (const { name, kind, syntax } of found) {
      const before = definitions.at(-1);
      const own = comment ?? above.join(isC ? ' ' : '\n');
      definitions.push({
        name,
        kind,
        syntax: syntax.replace(/\\$/, '').replace(/\s+/g, ' ').trim().slice(0, SYNTAX_LIMIT),
        text: own.trim() || (before && areTwins(name, before.name) ? before.text : ''),
        file,
        line: index + 1,
      });
    }
    above = [];
  }
  return definitions;
}
