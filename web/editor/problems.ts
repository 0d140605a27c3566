// Diagnostics in the text: underlined where they are, with the first message below its line.
import { type Diagnostic as Mark, setDiagnostics, setDiagnosticsEffect } from '@codemirror/lint';
import { type EditorState, StateField, type TransactionSpec } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Diagnostic, Position } from 'microcade';

// More would push the code out of sight; the rest show on hover and in the list.
const MESSAGES_SHOWN = 3;

// The theme draws the message. As an element after the caret's line, it would make Firefox's next
// keystroke swallow the line's end.
function messagesFor(state: EditorState, marks: readonly Mark[]): DecorationSet {
  const byLine = new Map<number, Mark>();
  for (const mark of marks) {
    const start = state.doc.lineAt(mark.from).from;
    if (!byLine.has(start) && byLine.size < MESSAGES_SHOWN) byLine.set(start, mark);
  }
  const lines = [...byLine].map(([start, { severity, message }]) =>
    Decoration.line({
      class: `cm-problem cm-problem-${severity}`,
      attributes: { 'data-problem': message },
    }).range(start),
  );
  return Decoration.set(lines, true);
}

export const problemMessages = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(messages, { effects, changes, state }) {
    const fresh = effects.find((effect) => effect.is(setDiagnosticsEffect));
    return fresh ? messagesFor(state, fresh.value) : messages.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The core's columns count characters, and the editor's count UTF-16 units. */
export function offsetOf({ doc }: EditorState, { line, column }: Omit<Position, 'file'>): number {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, Math.max(column - 1, 0)).join('').length;
}

export function markProblems(
  state: EditorState,
  diagnostics: readonly Diagnostic[],
): TransactionSpec {
  const marks = diagnostics.map(({ severity, message, ...position }) => {
    const start = offsetOf(state, position);
    const rest = state.sliceDoc(start, state.doc.lineAt(start).to);
    const [, blanks = '', token = ''] = /^(\s*)([\w.$@#]+|.?)/u.exec(rest) ?? [];
    const from = start + blanks.length;
    return { from, to: from + token.length, severity, message };
  });
  return setDiagnostics(state, marks);
}
