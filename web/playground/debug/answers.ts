// Keeps answers up to date while the machine stands still. One that plays is not asked again.
import { batch, computed, effect, untracked, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { player, reveal } from '../state/workspace.ts';
import { currentLines, lineCosts, partialPicture, runsAsWritten } from './state.ts';

/** Changes whenever a paused machine does. */
export const standstill = computed(() => (player.playing.value ? 0 : player.changes.value));

/**
 * Asks whenever a signal that `ask` reads changes, and hands `take` each answer. While one question
 * is under way, only the latest of those that follow is kept. Returns how to stop.
 */
export function follow<T>(
  ask: () => (() => Promise<T>) | undefined,
  take: (answer: T | undefined) => void,
): () => void {
  let [isBusy, isStopped] = [false, false];
  let waiting: (() => Promise<T | undefined>) | undefined;
  const drain = async () => {
    isBusy = true;
    while (waiting) {
      const question = waiting;
      waiting = undefined;
      const answer = await question().catch(() => undefined);
      if (!isStopped) take(answer);
    }
    isBusy = false;
  };
  const stop = effect(() => {
    void [standstill.value, player.goodBuild.value];
    waiting = ask() ?? (async () => undefined);
    if (!isBusy) untracked(drain);
  });
  return () => {
    isStopped = true;
    stop();
  };
}

/** `ask` reads its signals, and returns the question to put, if any. */
export function useAnswer<T>(ask: () => (() => Promise<T>) | undefined): T | undefined {
  const answer = useSignal<T | undefined>(undefined);
  useEffect(
    () =>
      follow(ask, (value) => {
        answer.value = value;
      }),
    [],
  );
  return answer.value;
}

/** Marks the editor and the picture with what the debugger knows of a paused machine. */
export function followPausedMachine(): void {
  follow(
    () => (standstill.value && !runsAsWritten.value ? () => player.ask('profile') : undefined),
    (profile) => {
      if (profile || lineCosts.peek().length) lineCosts.value = profile?.lines ?? [];
    },
  );
  follow(
    () => {
      const step = player.cursor.value;
      if (step === undefined) return undefined;
      return () => Promise.all([player.ask('moment'), player.ask('partialPicture', 'step', step)]);
    },
    (answers) => {
      const [moment, partial] = answers ?? [];
      const lines = moment?.pipeline.find(({ step }) => step === moment.step)?.lines ?? [];
      if (!answers && !currentLines.peek().length && !partialPicture.peek()) return;
      batch(() => {
        currentLines.value = lines;
        partialPicture.value = partial?.picture;
      });
      if (lines[0]) reveal({ ...lines[0], column: 1 }, { focus: false });
    },
  );
}
