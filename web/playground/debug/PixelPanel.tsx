import type { Fragment } from 'microcade';
import { useEffect } from 'preact/hooks';
import { pickedPixel, pickPixel } from '../state/view.ts';
import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { Fields, LineLink, placeText, Swatch } from './parts.tsx';
import { outline } from './state.ts';

const COLOUR_STAGE = /texel|shade|combiner|cycle|memory|blend|fog|function|colour/;

function Chain({ commands, sources }: Fragment) {
  const known = sources.filter(({ line, memory }) => line || memory);
  return (
    <ul class="chain">
      {commands.map((command) => (
        <li key={command.stream + command.name}>
          <b>{command.name}</b> <small>{placeText(command)}</small> <LineLink line={command.line} />
          {command.issuer && command.issuer.line !== command.line?.line && (
            <>
              <small>sent by</small> <LineLink line={command.issuer} />
            </>
          )}
          <Fields fields={command.fields} />
        </li>
      ))}
      {known.map((source) => (
        <li key={source.role + source.address}>
          {source.role} <small>{placeText(source)}</small> <LineLink line={source.line} />
        </li>
      ))}
    </ul>
  );
}

function FragmentCard({ fragment, isOpen }: { fragment: Fragment; isOpen: boolean }) {
  const { shape, rejected, colour, stages, equations, commands, sources, vertices } = fragment;
  const line = [...commands.toReversed(), ...sources].find((link) => link.line)?.line;
  const show = (shown: Fragment['vertices']) => () => {
    outline.value = shown;
  };
  return (
    <li onPointerEnter={show(vertices)} onPointerLeave={show([])}>
      <details open={isOpen} class={rejected ? 'rejected' : ''}>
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
        <Chain {...fragment} />
      </details>
    </li>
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
  useEffect(
    () => () => {
      outline.value = [];
    },
    [],
  );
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
