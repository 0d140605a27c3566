// The debugger's marks in the editor: breakpoints, each line's cost, and the line that runs next.
import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutter, keymap, ViewPlugin } from '@codemirror/view';
import { effect } from '@preact/signals';
import type { Line, LineCost } from 'microcade';
import { make } from '../../engine/dom.ts';
import { breakpoints, caretLine, currentLines, isSameLine, lineCosts } from './state.ts';

class Mark extends GutterMarker {
  constructor(
    readonly className: string,
    readonly text = '',
    readonly title = '',
  ) {
    super();
  }

  override eq(other: Mark): boolean {
    return other.text === this.text && other.title === this.title;
  }

  override toDOM(): Node {
    return make('span', { className: this.className, title: this.title }, this.text);
  }
}

const breakpointMark = new Mark('breakpoint');
const currentLine = Decoration.line({ class: 'current-line' });
const compact = (count: number) =>
  count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

function costMark({ cycles, runs, stalls }: LineCost): Mark {
  if (cycles === undefined) return new Mark('cost', `×${compact(runs)}`, `Ran ${runs} times`);
  const title = `${cycles} cycles in this frame, ${stalls} of them stalls; ran ${runs} times`;
  return new Mark(stalls ? 'cost stalls' : 'cost', compact(cycles), title);
}

function marksFor(file: string, { doc }: EditorState) {
  const starts = (line: Line) =>
    line.file === file && line.line <= doc.lines ? [doc.line(line.line).from] : [];
  return {
    stops: RangeSet.of(
      breakpoints.value.flatMap(starts).map((at) => breakpointMark.range(at)),
      true,
    ),
    costs: RangeSet.of(
      lineCosts.value.flatMap((cost) => starts(cost.line).map((at) => costMark(cost).range(at))),
      true,
    ),
    current: Decoration.set(
      currentLines.value.flatMap(starts).map((at) => currentLine.range(at)),
      true,
    ),
  };
}

type Marks = ReturnType<typeof marksFor>;
const setMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks>({
  create: () => ({ stops: RangeSet.empty, costs: RangeSet.empty, current: Decoration.none }),
  update: ({ stops, costs, current }, { effects, changes }) =>
    effects.find((each) => each.is(setMarks))?.value ?? {
      stops: stops.map(changes),
      costs: costs.map(changes),
      current: current.map(changes),
    },
  provide: (field) => EditorView.decorations.from(field, ({ current }) => current),
});

function toggle(line: Line): boolean {
  const others = breakpoints.value.filter((other) => !isSameLine(other, line));
  breakpoints.value = others.length < breakpoints.value.length ? others : [...others, line];
  return true;
}

/** Breakpoints move with their lines. */
function keepMovedBreakpoints(file: string, state: EditorState): void {
  const own: Line[] = [];
  state.field(marks).stops.between(0, state.doc.length, (at) => {
    own.push({ file, line: state.doc.lineAt(at).number });
  });
  const others = breakpoints.value.filter((line) => line.file !== file);
  if (others.length < breakpoints.value.length) breakpoints.value = [...others, ...own];
}

export function debuggerGutters(file: string): Extension {
  const lineAt = ({ doc }: EditorState, at: number) => ({ file, line: doc.lineAt(at).number });
  const following = ViewPlugin.define((view) => {
    let isShown = true;
    const stop = effect(() => {
      void [breakpoints.value, lineCosts.value, currentLines.value];
      // A view cannot be changed while it is being updated.
      queueMicrotask(
        () => isShown && view.dispatch({ effects: setMarks.of(marksFor(file, view.state)) }),
      );
    });
    return {
      destroy() {
        isShown = false;
        stop();
      },
    };
  });
  return [
    marks,
    following,
    gutter({
      class: 'breakpoints',
      markers: ({ state }) => state.field(marks).stops,
      renderEmptyElements: true,
      domEventHandlers: { mousedown: ({ state }, { from }) => toggle(lineAt(state, from)) },
    }),
    gutter({ class: 'costs', markers: ({ state }) => state.field(marks).costs }),
    keymap.of([
      { key: 'Mod-.', run: ({ state }) => toggle(lineAt(state, state.selection.main.head)) },
    ]),
    EditorView.updateListener.of(({ docChanged, state, view }) => {
      if (docChanged) keepMovedBreakpoints(file, state);
      const line = view.hasFocus ? lineAt(state, state.selection.main.head) : undefined;
      if (!isSameLine(line, caretLine.value)) caretLine.value = line;
    }),
  ];
}
