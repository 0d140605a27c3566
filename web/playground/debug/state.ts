// What the user has asked of the debugger. The panels that show the answers load when first used.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Fragment, Line, LineCost, Picture, Watchpoint } from 'microcade';
import { panel } from '../state/view.ts';
import { files, opened, player } from '../state/workspace.ts';

/** Only while the editor has the focus. */
export const caretLine = signal<Line | undefined>(undefined);
export const breakpoints = signal<readonly Line[]>([]);
export const watchpoints = signal<readonly Watchpoint[]>([]);
/** The lines of the instruction that is about to run. */
export const currentLines = signal<readonly Line[]>([]);
export const lineCosts = signal<readonly LineCost[]>([]);
/** A part of the frame, which is shown in place of the whole. */
export const partialPicture = signal<Picture | undefined>(undefined);
export const outline = signal<Fragment['vertices']>([]);

export const hasVcl = computed(() =>
  Object.keys(files.value).some((name) => /\.vcl(pp)?$/i.test(name)),
);
export const stepsScheduledPairs = signal(false);
const isStepping = signal(false);
/** To step VCL as it was written, the sketch is built with one line to a pair. */
export const runsAsWritten = computed(
  () => hasVcl.value && isStepping.value && !stepsScheduledPairs.value,
);

export function isSameLine(a?: Line, b?: Line): boolean {
  return a !== undefined && a.file === b?.file && a.line === b.line;
}

effect(() => {
  void opened.value;
  batch(() => {
    breakpoints.value = watchpoints.value = [];
    caretLine.value = undefined;
    isStepping.value = false;
  });
});

effect(() => {
  // A stop opens Step, and a new build at that point would lose the place.
  const hasStops = breakpoints.value.length + watchpoints.value.length > 0;
  if (panel.value === 'cycles') isStepping.value = false;
  else if (panel.value === 'step' || hasStops) isStepping.value = true;
  if (panel.value === 'step') player.playing.value = false;
});

effect(() => {
  const settings: Record<string, string> = runsAsWritten.value ? { schedule: 'in-order' } : {};
  untracked(() => player.setBuildOptions({ settings }));
});

effect(() => player.setStops([...breakpoints.value, ...watchpoints.value]));

const isInsideFrame = computed(() => player.cursor.value !== undefined);
effect(() => {
  if (isInsideFrame.value) panel.value = 'step';
});
