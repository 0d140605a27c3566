import { json } from '@codemirror/lang-json';
import { StreamLanguage, type StringStream } from '@codemirror/language';
import { c } from '@codemirror/legacy-modes/mode/clike';
import type { Extension } from '@codemirror/state';
import type { LanguageName } from './fileKinds.ts';

interface LineState {
  inComment: boolean;
  hasMnemonic: boolean;
}

const REGISTERS = {
  vu: /^(v[fi]\d\d?[xyzw]*|acc[xyzw]*|[ipqr])$/i,
  rsp: /^\$?(v\d\d?|r?\d\d?|zero|at|[astk]\d|gp|sp|fp|ra|vc[oce])$/i,
  m68k: /^([da][0-7]|u?sp|sr|ccr|pc)$/i,
};

const WORD = /^[\w@$\\.?]+(\[[eimdt]+\](\.\w+)?)?/i;
const DEFINES_NAME = /^\s*(:|=|\.?(equ|assign[ac]?|set|macro|rs|struct)\b)/i;

function blockComment(stream: StringStream, state: LineState): string {
  state.inComment = !stream.match(/^.*?\*\//);
  if (state.inComment) stream.skipToEnd();
  return 'comment';
}

function word(stream: StringStream, state: LineState, registers: RegExp): string {
  const text = stream.current();
  if (state.hasMnemonic) {
    if (registers.test(text.replace(/\..*/, ''))) return 'typeName';
    // The lower half of a dual-issue pair follows its upper half after blanks alone.
    const before = stream.string.slice(0, stream.start);
    return registers === REGISTERS.vu && /[\w\])]\s{2,}$/.test(before) && /,|nop/i.test(before)
      ? 'keyword'
      : 'variableName';
  }
  if (stream.match(DEFINES_NAME, false)) return 'labelName';
  state.hasMnemonic = true;
  return text.startsWith('.') ? 'meta' : 'keyword';
}

/** Colours by a word's place in its line, so it needs no list of instructions. */
function assembly(name: keyof typeof REGISTERS): Extension {
  const number =
    name === 'm68k' ? /^(\$[\da-f]+|%[01]+|\d\w*)/i : /^(0x[\da-f]+|\d+\.?\d*(e[-+]?\d+)?)/i;
  return StreamLanguage.define<LineState>({
    name,
    languageData: { commentTokens: { line: name === 'rsp' ? '//' : ';' } },
    startState: () => ({ inComment: false, hasMnemonic: false }),
    token(stream, state) {
      if (stream.sol()) state.hasMnemonic = false;
      if (state.inComment || (name !== 'm68k' && stream.match('/*'))) {
        return blockComment(stream, state);
      }
      if (stream.eatSpace()) return null;
      if (stream.match(/^(;|\/\/).*/) || (stream.sol() && stream.match(/^\*.*/))) return 'comment';
      if (name === 'rsp' && stream.match(/^#(\s.*|$)/)) return 'comment';
      if (!state.hasMnemonic && stream.match(/^(#|--)[a-z]\w*/i)) {
        state.hasMnemonic = true;
        return 'meta';
      }
      if (stream.match(/^"[^"]*"?|^'[^']*'/)) return 'string';
      if (stream.match(number)) return 'number';
      if (stream.match(WORD)) return word(stream, state, REGISTERS[name]);
      stream.next();
      return 'punctuation';
    },
  });
}

export const languages: Record<LanguageName, Extension> = {
  c: StreamLanguage.define(c),
  vu: assembly('vu'),
  rsp: assembly('rsp'),
  m68k: assembly('m68k'),
  json: json(),
  text: [],
};
