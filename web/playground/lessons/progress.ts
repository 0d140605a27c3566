import type { Signal } from '@preact/signals';
import { preference } from '../state/preferences.ts';

export interface Progress {
  passed?: boolean;
  hintsShown?: number;
  /** The lowest figure of each check, by its name, in an answer that passed. */
  best?: Record<string, number>;
}

const known = new Map<string, Signal<Progress>>();

/** Each lesson is stored apart, so that two tabs do not undo each other. */
export function progressOf(id: string): Signal<Progress> {
  const progress = known.get(id) ?? preference<Progress>(`progress.${id}`, {});
  known.set(id, progress);
  return progress;
}
