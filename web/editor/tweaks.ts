// Changing values by hand: Alt-drag a number, or step it with Alt+, and Alt+. ; pick a colour.
import { type Extension, Prec } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view';
import { coloursIn, type Rgb } from './colours.ts';
import type { LanguageName } from './fileKinds.ts';
import { numberAt } from './numbers.ts';

const PIXELS_PER_STEP = 3;
// Longer lines are data, and searching them would slow typing.
const LINE_LIMIT = 400;

/** A function that sets the number at `position` some steps from where it began, if there is one. */
function numberSetter(view: EditorView, position: number): ((steps: number) => void) | undefined {
  const line = view.state.doc.lineAt(position);
  const number = line.length < LINE_LIMIT ? numberAt(line.text, position - line.from) : undefined;
  if (!number) return undefined;
  const from = line.from + number.from;
  let to = line.from + number.to;
  return (steps) => {
    const insert = number.write(number.value + steps * number.step);
    if (insert === view.state.sliceDoc(from, to)) return;
    const selection = { anchor: from + insert.length };
    view.dispatch({ changes: { from, to, insert }, selection, userEvent: 'input.type' });
    to = from + insert.length;
  };
}

function setterUnder(view: EditorView, event: MouseEvent) {
  const position = event.altKey ? view.posAtCoords(event) : null;
  return position === null ? undefined : numberSetter(view, position);
}

const dragNumbers = EditorView.domEventHandlers({
  mousemove(event, view) {
    view.scrollDOM.style.cursor = setterUnder(view, event) ? 'ew-resize' : '';
  },
  mousedown(start, view) {
    const set = setterUnder(view, start);
    if (!set) return false;
    const drag = new AbortController();
    const move = ({ clientX, shiftKey }: MouseEvent) =>
      set(Math.round((clientX - start.clientX) / PIXELS_PER_STEP) * (shiftKey ? 16 : 1));
    addEventListener('mousemove', move, drag);
    addEventListener('mouseup', () => drag.abort(), drag);
    view.focus();
    return true;
  },
});

function stepNumber(steps: number) {
  return (view: EditorView) => {
    const set = numberSetter(view, view.state.selection.main.head);
    set?.(steps);
    return set !== undefined;
  };
}

function toHex(rgb: Rgb): string {
  return `#${rgb.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}

class Swatch extends WidgetType {
  constructor(
    readonly hex: string,
    readonly language: LanguageName,
  ) {
    super();
  }

  override eq(other: Swatch): boolean {
    return other.hex === this.hex;
  }

  // The element stays, or its open picker would close at each change.
  override updateDOM(input: HTMLInputElement): boolean {
    if (input.value !== this.hex) input.value = this.hex;
    return true;
  }

  toDOM(view: EditorView): HTMLElement {
    const input = document.createElement('input');
    Object.assign(input, { type: 'color', className: 'cm-swatch', value: this.hex });
    Object.assign(input, { ariaLabel: 'Pick this colour', tabIndex: -1 });
    input.addEventListener('input', () => {
      const position = view.posAtDOM(input);
      const line = view.state.doc.lineAt(position);
      const colour = coloursIn(line.text, this.language).find(
        ({ from }) => line.from + from >= position,
      );
      const rgb = [1, 3, 5].map((at) => Number.parseInt(input.value.slice(at, at + 2), 16));
      const changes = colour
        ?.write(rgb)
        .map(({ from, to, insert }) => ({ from: line.from + from, to: line.from + to, insert }));
      view.dispatch({ changes, userEvent: 'input.type' });
    });
    return input;
  }
}

function swatchesIn(
  { viewportLineBlocks, state }: EditorView,
  language: LanguageName,
): DecorationSet {
  const swatches = viewportLineBlocks.flatMap((block) => {
    const line = state.doc.lineAt(block.from);
    return (line.length < LINE_LIMIT ? coloursIn(line.text, language) : []).map(({ from, rgb }) =>
      Decoration.widget({ widget: new Swatch(toHex(rgb), language), side: -1 }).range(
        line.from + from,
      ),
    );
  });
  return Decoration.set(swatches, true);
}

function pickColours(language: LanguageName): Extension {
  const plugin = (view: EditorView) => ({
    swatches: swatchesIn(view, language),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.swatches = swatchesIn(view, language);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ swatches }) => swatches });
}

export function tweaks(language: LanguageName): Extension {
  const keys = keymap.of([
    { key: 'Alt-,', run: stepNumber(-1) },
    { key: 'Alt-.', run: stepNumber(1) },
  ]);
  return [dragNumbers, Prec.high(keys), pickColours(language)];
}
