import type { Budget, Instruction, LineCost } from 'microcade';
import { useEffect, useRef } from 'preact/hooks';
import { player, reveal } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { counted, LineLink, Table } from './parts.tsx';
import { caretLine, hasVcl, isSameLine } from './state.ts';

const COSTLIEST = 6;

function BudgetBar({ name, cycles, limit, isEstimate }: Budget) {
  return (
    <label class="budget">
      <b>{name}</b>
      <meter min={0} max={limit} high={0.95 * limit} optimum={0} value={cycles} />
      <span>
        {((100 * cycles) / limit).toFixed(1)}% of a frame: {counted(cycles)} cycles
        {isEstimate && ', estimated'}
      </span>
    </label>
  );
}

function CostliestLines({ lines }: { lines: LineCost[] }) {
  const timed = lines
    .filter(({ cycles }) => cycles)
    .sort((a, b) => (b.cycles ?? 0) - (a.cycles ?? 0));
  if (!timed.length) return null;
  return (
    <Table columns={['Costliest lines', 'Cycles', 'Stalls', 'Runs']}>
      {timed.slice(0, COSTLIEST).map(({ line, cycles = 0, stalls, runs }) => (
        <tr key={line.file + line.line}>
          <td>
            <LineLink line={line} />
          </td>
          <td>{counted(cycles)}</td>
          <td>{counted(stalls)}</td>
          <td>{counted(runs)}</td>
        </tr>
      ))}
    </Table>
  );
}

/** Each half leads to its line, and the caret's line marks its halves. */
function Pairs({ listing }: { listing: Instruction[] }) {
  const list = useRef<HTMLDivElement>(null);
  const caret = caretLine.value;
  useEffect(
    () => list.current?.querySelector('.here')?.scrollIntoView({ block: 'nearest' }),
    [caret],
  );
  const half = ({ text, lines }: Instruction, index: number) => {
    const [words = '', line] = [text.split('\t')[index], lines.at(-index)];
    if (!line || words === 'nop')
      return (
        <td>
          <code>{words}</code>
        </td>
      );
    return (
      <td class={isSameLine(line, caret) || isSameLine(line.calledAt, caret) ? 'here' : ''}>
        <button
          type="button"
          class="line-link plain"
          onClick={() => reveal({ ...line, column: 1 })}
        >
          {words} <small>line {line.line}</small>
        </button>
      </td>
    );
  };
  return (
    <div ref={list}>
      <Table columns={['Pair', 'Upper', 'Lower']}>
        {listing.map((pair) => (
          <tr key={pair.address}>
            <td>{pair.address / 8}</td>
            {half(pair, 0)}
            {half(pair, 1)}
          </tr>
        ))}
      </Table>
    </div>
  );
}

export function CyclesPanel() {
  const profile = useAnswer(() => () => player.ask('profile'));
  const listing = useAnswer(() => (hasVcl.value ? () => player.ask('listing') : undefined));
  if (!profile) return null;
  return (
    <>
      <div class="budgets">
        {profile.budgets.map((budget) => (
          <BudgetBar key={budget.name} {...budget} />
        ))}
      </div>
      <CostliestLines lines={profile.lines} />
      {listing && <Pairs listing={listing} />}
    </>
  );
}
