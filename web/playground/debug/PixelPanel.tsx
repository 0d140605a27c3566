import type { Fragment } from 'microcade';
import { pickedPixel, pickPixel } from '../state/view.ts';
import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { Card } from './Card.tsx';
import { Fields, Swatch } from './parts.tsx';

const COLOUR_STAGE = /texel|shade|combiner|cycle|memory|blend|fog|function|colour/;

function FragmentCard({ fragment, isOpen }: { fragment: Fragment; isOpen: boolean }) {
  const { shape, rejected, colour, stages, equations, commands, sources } = fragment;
  const line = [...commands.toReversed(), ...sources].find((link) => link.line)?.line;
  return (
    <Card {...fragment} isOpen={isOpen} isRejected={!!rejected}>
      <summary>
        <Swatch colour={colour} />
        <b>{shape}</b>
        <span>{rejected ? `rejected: ${rejected}` : `leaves ${colour.join(', ')}`}</span>
        <small>{line ? `${line.file}:${line.line}` : 'from the board'}</small>
      </summary>
      <ol class="stages">
        {stages.map(({ name, values }) => (
          <li key={name}>
            <i>{name}</i>
            {values.length > 2 && COLOUR_STAGE.test(name) && <Swatch colour={values} />}
            {values.join(', ')}
          </li>
        ))}
      </ol>
      <Fields fields={equations} />
    </Card>
  );
}

function Coordinate({ axis }: { axis: 'x' | 'y' }) {
  const pixel = pickedPixel.value ?? { x: 0, y: 0 };
  return (
    <label>
      {axis}{' '}
      <input
        type="number"
        min={0}
        value={pickedPixel.value?.[axis]}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          valueAsNumber >= 0 &&
          pickPixel({ ...pixel, [axis]: valueAsNumber }, player.picture.peek())
        }
      />
    </label>
  );
}

export function PixelPanel() {
  const history = useAnswer(() => {
    const pixel = pickedPixel.value;
    return pixel && (() => player.ask('pick', pixel.x, pixel.y));
  });
  const fragments = history?.fragments ?? [];
  const shown = fragments.findLast(({ rejected }) => !rejected);
  return (
    <>
      <div class="tools">
        <Coordinate axis="x" />
        <Coordinate axis="y" />
        {history && (
          <span role="status">
            <Swatch colour={history.colour} /> {history.colour.join(', ')} in frame {history.frame}
          </span>
        )}
      </div>
      {!pickedPixel.value && (
        <p class="empty">
          Click the picture to see why a pixel has its colour. Or press P there, and move with the
          arrow keys.
        </p>
      )}
      <ol class="fragments" aria-label="Fragments, the last first">
        {fragments.toReversed().map((fragment, index) => (
          <FragmentCard
            key={`${history?.x} ${history?.y} ${index}`}
            fragment={fragment}
            isOpen={fragment === shown}
          />
        ))}
      </ol>
      {!!history?.earlier && <p class="empty">{history.earlier} more came before these.</p>}
    </>
  );
}
