import {
  ArrowDownToDot,
  ArrowUpFromDot,
  ChevronLeft,
  ChevronRight,
  FastForward,
  RedoDot,
  Rewind,
  UndoDot,
} from 'lucide-preact';
import type { Move } from 'microcade';
import { Button } from '../parts/Button.tsx';
import { attempt, tell } from '../state/notices.ts';
import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { Pipeline } from './Pipeline.tsx';
import { counted, LineLink } from './parts.tsx';
import { breakpoints, hasVcl, runsAsWritten, stepsScheduledPairs, watchpoints } from './state.ts';
import { Values } from './Values.tsx';

const BUTTONS = [
  [Rewind, 'Run back to a breakpoint', 'stop', true],
  [UndoDot, 'Line back', 'over', true],
  [ChevronLeft, 'Instruction back', 'instruction', true],
  [ChevronRight, 'Next instruction', 'instruction', false],
  [RedoDot, 'Next line', 'over', false],
  [ArrowDownToDot, 'Step into', 'line', false],
  [ArrowUpFromDot, 'Step out', 'out', false],
  [FastForward, 'Run on to a breakpoint', 'stop', false],
] as const;

export function go(move: Move, backwards: boolean): Promise<void> {
  return attempt(async () => {
    if (await player.move({ move, backwards })) return;
    const text =
      move === 'stop'
        ? `No breakpoint or watched write lies within 600 frames ${backwards ? 'before' : 'after'} this.`
        : 'There is no further step that way.';
    tell({ topic: 'action', kind: 'info', text });
  });
}

export function StepPanel() {
  const moment = useAnswer(() => () => player.ask('moment'));
  const hasStops = breakpoints.value.length + watchpoints.value.length > 0;
  const here = moment?.pipeline.find(({ step }) => step === moment.step);
  return (
    <>
      <div class="tools sticky">
        <span class="buttons">
          {BUTTONS.map(([icon, label, move, backwards]) => (
            <Button
              key={label}
              icon={icon}
              label={label}
              look="quiet"
              disabled={move === 'stop' && !hasStops}
              onClick={() => go(move, backwards)}
            />
          ))}
        </span>
        <span role="status" data-testid="step">
          {here ? `Step ${counted(here.step + 1)}` : 'End of the frame'}
          {moment?.frame === 0 && ' of making the data'} <LineLink line={here?.lines[0]} />
        </span>
        <span class="gap" />
        {hasVcl.value && (
          <label>
            <input
              type="checkbox"
              checked={stepsScheduledPairs.value}
              onChange={({ currentTarget }) => {
                stepsScheduledPairs.value = currentTarget.checked;
              }}
            />{' '}
            Scheduled pairs
          </label>
        )}
      </div>
      {!here && (
        <p class="hint inset">
          Click left of a line number, or press Ctrl and full stop, for a breakpoint.
        </p>
      )}
      {moment && (
        <Values moment={moment} pipeline={!runsAsWritten.value && <Pipeline moment={moment} />} />
      )}
    </>
  );
}
