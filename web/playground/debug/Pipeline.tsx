// The instructions around the cursor, each on the cycles in which it waits and works.
import type { Moment, PipelineStep } from 'microcade';
import { player } from '../state/workspace.ts';
import { LineLink, Table } from './parts.tsx';

const REACH = 3;
// From issue until the result can be read.
const STAGES = 4;
const LONGEST_WAIT_SHOWN = 12;

function Bar({ start, stall }: { start: number; stall: number }) {
  return (
    <span
      class="cycles"
      style={{
        '--start': start,
        '--stall': Math.min(stall, LONGEST_WAIT_SHOWN),
        '--stages': STAGES,
      }}
    />
  );
}

function Wait({ stall, waitsFor, cause, aliases }: PipelineStep & Pick<Moment, 'aliases'>) {
  if (!stall) return null;
  const alias = aliases.find(({ register }) => register === `rsp.${waitsFor}`);
  return (
    <p class="wait">
      waits {stall} {stall === 1 ? 'cycle' : 'cycles'} for {alias?.name ?? waitsFor ?? 'its unit'}
      {cause && ' from '}
      <LineLink line={cause} />
    </p>
  );
}

export function Pipeline({ moment }: { moment: Moment }) {
  const here = moment.pipeline.find(({ step }) => step === moment.step);
  if (!here || here.processor === 'c') return null;
  const steps = moment.pipeline.filter(
    ({ step, processor }) => processor === here.processor && Math.abs(step - here.step) <= REACH,
  );
  const hasPipeline = here.processor !== 'm68k';
  let column = 0;
  return (
    <Table columns={['Cycle', 'Instruction', hasPipeline ? 'Pipeline' : 'Line']}>
      {steps.map((each, index) => {
        const since = each.cycle - (steps[index - 1] ?? each).cycle;
        column += Math.min(since, LONGEST_WAIT_SHOWN + 1);
        return (
          <tr key={each.step} class={each === here ? 'here' : ''}>
            <td>
              <button
                type="button"
                class="line-link"
                onClick={() => player.move({ step: each.step })}
              >
                {each.cycle + each.stall - here.cycle - here.stall}
              </button>
            </td>
            <td>
              <code class="pair">
                {each.text.split('\t').map((half) => (
                  <span key={half}>{half}</span>
                ))}
              </code>
              <Wait {...each} aliases={moment.aliases} />
            </td>
            <td>
              {hasPipeline ? (
                <Bar start={column} stall={each.stall} />
              ) : (
                <LineLink line={each.lines[0]} />
              )}
            </td>
          </tr>
        );
      })}
    </Table>
  );
}
