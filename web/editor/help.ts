// Completion, hover help, the signature of the call being written, and going to a definition.
import { autocompletion, type CompletionContext } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import {
  EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
  ViewPlugin,
} from '@codemirror/view';
import type { Position } from 'microcade';
import { make } from '../engine/dom.ts';
import type { Definition } from './definitions.ts';
import type { LanguageName } from './fileKinds.ts';
import { constantAt, fixedPointMeaning, numberMeanings } from './meanings.ts';
import { numberAt } from './numbers.ts';

export interface HelpSource {
  language: LanguageName;
  names(): Promise<Definition[]>;
  goTo?(position: Position): void;
}

const CALL_LOOKBACK = 600;
// The typed character and its picture come first.
const SIGNATURE_DELAY_MILLISECONDS = 60;

function card(syntax: (Node | string)[], ...notes: (string | undefined)[]): HTMLElement {
  const paragraphs = notes.flatMap((note) => (note ? make('p', {}, note) : []));
  return make('div', { className: 'cm-help' }, make('code', {}, ...syntax), ...paragraphs);
}

function isProse(state: EditorState, position: number, side: -1 | 1): boolean {
  return /comment|string/i.test(syntaxTree(state).resolveInner(position, side).name);
}

/** What `word` names, given the text before it. Several structures may have a field of one name. */
async function lookUp({ names, language }: HelpSource, word: string, before = '') {
  const all = await names();
  const isField = language === 'c' && /(\.|->)\s*$/.test(before);
  const spellings = [word, (/(\.|--)$/.exec(before)?.[0] ?? '') + word];
  const exact = all.filter(
    ({ name, kind }) => spellings.includes(name) && (kind === 'property') === isField,
  );
  if (exact.length || language === 'c') return exact;
  return all.filter(({ name }) =>
    spellings.some((one) => one.toLowerCase() === name.toLowerCase()),
  );
}

async function namedAt(source: HelpSource, state: EditorState, position: number) {
  const word = state.wordAt(position);
  if (!word || isProse(state, word.from, 1)) return undefined;
  const line = state.doc.lineAt(position);
  const found = await lookUp(
    source,
    state.sliceDoc(word.from, word.to),
    state.sliceDoc(line.from, word.from),
  );
  return { word, found, after: state.sliceDoc(word.to, line.to) };
}

function definitionCard(found: Definition[], after: string): HTMLElement {
  const value = /^\s*=[^=]/.test(after) ? constantAt(after.replace('=', '')) : undefined;
  const texts = [...new Set(found.map(({ text }) => text))].filter(Boolean).slice(0, 3);
  const isField = found[0]?.kind === 'property';
  const notes = texts.flatMap((text) => [
    text,
    isField ? fixedPointMeaning(text, value) : undefined,
  ]);
  const help = card([found[0]?.syntax ?? ''], ...notes);
  const { file, line } = found[0] ?? {};
  if (file) help.append(make('small', {}, `${file}:${line} · Ctrl+click or Ctrl+B goes there`));
  return help;
}

function hoverHelp(source: HelpSource): Extension {
  return hoverTooltip(async ({ state }, position) => {
    const line = state.doc.lineAt(position);
    const number = numberAt(line.text, position - line.from);
    const [meaning, ...others] = number ? numberMeanings(number.value, source.language) : [];
    const named = await namedAt(source, state, position);
    if (!named || !(meaning || named.found.length)) return null;
    const dom = meaning ? card([meaning], ...others) : definitionCard(named.found, named.after);
    return { pos: named.word.from, end: named.word.to, above: true, create: () => ({ dom }) };
  });
}

function completion({ names, language }: HelpSource): Extension {
  const complete = async (context: CompletionContext) => {
    const typed = context.matchBefore(language === 'c' ? /\w*/ : /(?:(?<!\S)(?:\.|--))?\w*/);
    if (!typed || /^\d/.test(typed.text) || isProse(context.state, context.pos, -1)) return null;
    const before = context.state.sliceDoc(context.state.doc.lineAt(typed.from).from, typed.from);
    const isField = language === 'c' && /(\D\.|->)$/.test(before);
    // In assembly a dot starts a size or a list of fields.
    if (!context.explicit && !isField && (typed.text.length < 2 || /[.$[]$/.test(before)))
      return null;
    const isOperand = language !== 'c' && /^\s*(\w+:\s*)?[\w.[\]]+\s+(?!.*\s{2}$)/.test(before);
    const fitting = (await names()).filter(
      ({ name, kind }) =>
        (kind === 'property') === isField &&
        !name.startsWith('_') &&
        !(isOperand && kind === 'keyword' && name === name.toLowerCase()),
    );
    const options = fitting.map(({ name, kind, syntax, text }) => ({
      label: name,
      type: kind,
      info: () => card([syntax], text),
    }));
    return { from: typed.from, options, validFor: /^[.-]*\w*$/ };
  };
  return autocompletion({ override: [complete], icons: false, maxRenderedOptions: 40 });
}

interface Call {
  name: string;
  argument: number;
}

function cCallBefore(text: string): Call | undefined {
  let [depth, argument] = [0, 0];
  for (let at = text.length - 1; at >= 0 && text[at] !== ';'; at--) {
    const character = text[at] ?? '';
    if (character === ',' && depth === 0) argument++;
    depth += Number(')]}'.includes(character)) - Number('([{'.includes(character));
    if (depth >= 0) continue;
    const name =
      character === '(' ? /(\w+)\s*$/.exec(text.slice(Math.max(0, at - 80), at))?.[1] : undefined;
    return name ? { name, argument } : undefined;
  }
  return undefined;
}

function assemblyCallBefore(line: string): Call | undefined {
  const [, name, operands] = /^\s*(?:\w+:\s*)?(\.?\w+)[\w.[\]]*\s+([^;]*)$/.exec(line) ?? [];
  return name
    ? {
        name,
        argument:
          operands
            ?.replace(/\(.*?(\)|$)/g, '')
            .split(',')
            .slice(1).length ?? 0,
      }
    : undefined;
}

/** The syntax, with the parameter that is being written in bold. */
function signature({ syntax }: Definition, { argument }: Call): HTMLElement {
  const [, head = syntax, list = '', tail = ''] =
    /^(\S*\w\(|[^(]*\w\((?=.*\)$))(.*)(\))$/.exec(syntax) ??
    /^(\S+\s+(?:macro\s+)?)(.*)()$/i.exec(syntax) ??
    [];
  const parameters = list
    .split(/,(?![^(]*\))/)
    .flatMap((text, index) => [index ? ',' : '', index === argument ? make('b', {}, text) : text]);
  return card([head, ...parameters, tail]);
}

const setSignature = StateEffect.define<Tooltip | null>();
const shownSignature = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes, selection, docChanged }) {
    const fresh = effects.find((effect) => effect.is(setSignature));
    if (fresh) return fresh.value;
    if (selection && !docChanged) return null;
    return tooltip && docChanged ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

async function updateSignature(source: HelpSource, view: EditorView): Promise<void> {
  const { state } = view;
  const { head } = state.selection.main;
  const call =
    source.language === 'c'
      ? cCallBefore(state.sliceDoc(Math.max(0, head - CALL_LOOKBACK), head))
      : assemblyCallBefore(state.sliceDoc(state.doc.lineAt(head).from, head));
  const found = call && view.hasFocus ? await lookUp(source, call.name) : [];
  const callee = found.find(({ kind }) => kind === 'function' || kind === 'keyword');
  if (view.state.doc !== state.doc || !(callee || view.state.field(shownSignature))) return;
  const tooltip = call &&
    callee && { pos: head, above: true, create: () => ({ dom: signature(callee, call) }) };
  view.dispatch({ effects: setSignature.of(tooltip ?? null) });
}

function signatureHelp(source: HelpSource): Extension {
  const follower = ViewPlugin.define((view) => {
    let timer: number | undefined;
    return {
      update({ state, docChanged, focusChanged }) {
        if (!docChanged && !(focusChanged && state.field(shownSignature))) return;
        clearTimeout(timer);
        timer = window.setTimeout(
          () => updateSignature(source, view),
          SIGNATURE_DELAY_MILLISECONDS,
        );
      },
      destroy: () => clearTimeout(timer),
    };
  });
  return [shownSignature, follower];
}

function goToDefinition(source: HelpSource): Extension {
  const go = ({ state }: EditorView, position: number) => {
    namedAt(source, state, position).then((named) => {
      const { file, line = 1 } = named?.found.find((found) => found.file) ?? {};
      if (file) source.goTo?.({ file, line, column: 1 });
    });
    return true;
  };
  return [
    keymap.of([{ key: 'Mod-b', run: (view) => go(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && go(view, view.posAtCoords(event, false)),
    }),
  ];
}

export function help(source: HelpSource): Extension {
  if (source.language === 'text' || source.language === 'json') return [];
  return [completion(source), hoverHelp(source), signatureHelp(source), goToDefinition(source)];
}
