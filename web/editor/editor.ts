// A CodeMirror view over the files of one sketch. Each file keeps its own caret and undo history.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type StateEffect } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import {
  type ConsoleName,
  type Diagnostic,
  decodeText,
  type Files,
  type Position,
} from 'microcade';
import { type LanguageName, languageOf } from './fileKinds.ts';
import { glossary } from './glossary.ts';
import { help } from './help.ts';
import { languages } from './languages.ts';
import { markProblems, offsetOf, problemMessages } from './problems.ts';
import { theme } from './theme.ts';
import { tweaks } from './tweaks.ts';

type Content = string | Uint8Array;

export interface EditorOptions {
  parent: HTMLElement;
  onChange(file: string, text: string): void;
  sketch(): { files: Files; console?: ConsoleName };
  goTo?(position: Position): void;
  /** More for one file, such as the debugger's gutters. */
  extend?(file: string, language: LanguageName): Extension;
}

interface OpenFile {
  name: string;
  language: LanguageName;
  content: Content;
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

const UNTIL_ANOTHER_KEY = 2 ** 31;

// Tab indents, as assembly needs. But for someone who arrived by Tab it moves on, until they type.
const tabWithoutTrap = [
  keymap.of([indentWithTab]),
  EditorView.domEventHandlers({
    focus: (_, view) => view.setTabFocusMode(UNTIL_ANOTHER_KEY),
    click: (_, view) => view.setTabFocusMode(false),
  }),
];

// Left to itself, Chromium joins lines with inline styles, which a strict policy reports.
const typingOverLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, { state, dispatch }) {
    const { from, to } = state.selection.main;
    if (inputType !== 'insertText' || !data || to <= state.doc.lineAt(from).to) return false;
    dispatch(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

const basics = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  drawSelection(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  tabWithoutTrap,
  typingOverLines,
  problemMessages,
  theme,
  // The site's content security policy admits styles with this nonce.
  EditorView.cspNonce.of('editor'),
];

export class Editor {
  readonly view: EditorView;
  readonly #files = new Map<string, OpenFile>();
  #shown?: OpenFile;
  #diagnostics: readonly Diagnostic[] = [];

  constructor(readonly options: EditorOptions) {
    this.view = new EditorView({ parent: options.parent, extensions: basics });
  }

  /** Shows a file. Content that this editor did not itself produce starts the file afresh. */
  show(name: string, content: Content, console?: ConsoleName): void {
    const language = languageOf(name, console);
    const known = this.#files.get(name);
    const isCurrent = known?.content === content && known.language === language;
    if (isCurrent && known === this.#shown) return;
    if (this.#shown) {
      Object.assign(this.#shown, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    }
    this.#shown = isCurrent ? known : this.#open(name, content, language);
    this.view.setState(this.#shown.state);
    // Not scrollIntoView, which would also scroll the page around an embed.
    if (this.#shown.scroll) this.view.dispatch({ effects: this.#shown.scroll });
    else this.view.scrollDOM.scrollTo(0, 0);
    this.mark(this.#diagnostics);
  }

  mark(diagnostics: readonly Diagnostic[]): void {
    this.#diagnostics = diagnostics;
    const own = diagnostics.filter(({ file }) => file === this.#shown?.name);
    const { state } = this.view;
    if (own.length || state.field(problemMessages).size)
      this.view.dispatch(markProblems(state, own));
  }

  reveal(position: Position, { focus = true } = {}): void {
    const anchor = offsetOf(this.view.state, position);
    const effects = EditorView.scrollIntoView(anchor, {
      y: focus ? 'center' : 'nearest',
      yMargin: 60,
    });
    this.view.dispatch({ selection: { anchor }, effects });
    if (focus) this.view.focus();
  }

  #open(name: string, content: Content, language: LanguageName): OpenFile {
    const doc = decodeText(content);
    const lineEnd = doc.includes('\r\n') ? '\r\n' : '\n';
    const names = () => {
      const { files, console } = this.options.sketch();
      return glossary(files, language, console);
    };
    const extensions = [
      help({ language, names, goTo: this.options.goTo }),
      this.options.extend?.(name, language) ?? [],
      basics,
      languages[language],
      language === 'text' ? EditorView.lineWrapping : tweaks(language),
      indentUnit.of(/^\t/m.test(doc) ? '\t' : '    '),
      EditorState.tabSize.of(language === 'm68k' ? 8 : 4),
      EditorView.contentAttributes.of({ 'aria-label': `Source of ${name}`, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        const text = state.doc.sliceString(0, state.doc.length, lineEnd);
        file.content = text;
        this.options.onChange(name, text);
      }),
    ];
    const file: OpenFile = {
      name,
      language,
      content,
      state: EditorState.create({ doc, extensions }),
    };
    this.#files.set(name, file);
    return file;
  }
}
