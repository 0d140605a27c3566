// Scrubs through one frame, and lists its commands field by field.
import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { Button } from '../parts/Button.tsx';
import { player } from '../state/workspace.ts';
import { standstill, useAnswer } from './answers.ts';
import { Choice, counted, Fields, LineLink, placeText, Table } from './parts.tsx';
import { partialPicture } from './state.ts';

const UNITS = ['primitive', 'command', 'scanline'] as const;
const PAGE = 60;

export function FramePanel() {
  const unit = useSignal<(typeof UNITS)[number]>('primitive');
  const count = useSignal<number | undefined>(undefined);
  const first = useSignal(0);
  const showsBoard = useSignal(false);
  const profile = useAnswer(() => () => player.ask('profile'));
  const commands = useAnswer(() => {
    const from = first.value;
    return () => player.ask('commands', from, PAGE);
  });
  const partial = useAnswer(() => {
    const [by, upTo] = [unit.value, count.value];
    if (upTo === undefined || !standstill.value) return undefined;
    return () => player.ask('partialPicture', by, upTo);
  });
  useEffect(() => {
    if (!partial) return undefined;
    partialPicture.value = partial.picture;
    return () => {
      partialPicture.value = undefined;
    };
  }, [partial]);

  const total = profile?.[`${unit.value}s`] ?? 0;
  const scrubTo = (by: typeof unit.value, upTo?: number) => {
    if (upTo !== undefined) player.playing.value = false;
    unit.value = by;
    count.value = upTo;
    if (by === 'command' && upTo) first.value = Math.floor((upTo - 1) / PAGE) * PAGE;
  };
  const turn = (pages: number) => () => {
    first.value += pages * PAGE;
  };
  return (
    <>
      <div class="tools">
        <Choice label="Scrub by" options={UNITS} value={unit.value} onChange={scrubTo} />
        <input
          type="range"
          aria-label="Part of the frame"
          max={total}
          value={count.value ?? total}
          onInput={({ currentTarget: { valueAsNumber } }) => scrubTo(unit.value, valueAsNumber)}
        />
        <span>
          {counted(Math.min(count.value ?? total, total))} of {counted(total)}
        </span>
        <LineLink line={partial?.line} />
      </div>
      <Table columns={['Number', 'Command', 'Line']}>
        {commands?.map((command, index) => {
          const number = first.value + index + 1;
          const isHere = unit.value === 'command' && count.value === number;
          if (!command.line && !isHere && !showsBoard.value) return null;
          return (
            <tr key={number} class={isHere ? 'here' : ''}>
              <td>
                <button type="button" class="line-link" onClick={() => scrubTo('command', number)}>
                  {number}
                </button>
              </td>
              <td class={command.memory ? '' : 'made'}>
                <b>{command.name}</b> <small>{placeText(command) || command.stream}</small>
                <Fields fields={command.fields} />
              </td>
              <td>{command.line ? <LineLink line={command.line} /> : <small>the board</small>}</td>
            </tr>
          );
        })}
      </Table>
      <div class="tools">
        <Button label="Earlier" look="outline" disabled={!first.value} onClick={turn(-1)} />
        <Button
          label="Later"
          look="outline"
          disabled={first.value + PAGE >= (profile?.commands ?? 0)}
          onClick={turn(1)}
        />
        <label>
          <input
            type="checkbox"
            checked={showsBoard.value}
            onChange={({ currentTarget }) => (showsBoard.value = currentTarget.checked)}
          />{' '}
          The board's commands too
        </label>
        {profile?.isCutShort && <small>This frame does more than the debugger keeps.</small>}
      </div>
    </>
  );
}
