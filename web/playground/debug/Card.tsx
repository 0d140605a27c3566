// A primitive, which opens to show the chain back to its lines. Pointing at it outlines it.
import type { Chain, Source } from 'microcade';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Fields, LineLink, placeText } from './parts.tsx';
import { isSameLine, outline } from './state.ts';

const rounded = (value: number) => Number(value.toFixed(2));

/** Sources of one role that one line wrote, such as the colours of three vertices, share a row. */
function SourceRow({ sources }: { sources: Source[] }) {
  const vertices = sources.flatMap(({ vertex }) => vertex ?? []);
  const [first] = sources;
  if (!first) return null;
  return (
    <li>
      {first.role}
      {vertices.length > 0 &&
        ` of ${vertices.length > 1 ? 'vertices' : 'vertex'} ${vertices.join(', ')}`}{' '}
      <small title={sources.map(placeText).join('\n')}>
        {placeText(first)}
        {first.memory && sources.length > 1 && ' …'}
      </small>{' '}
      <LineLink line={first.line} />
    </li>
  );
}

function Links({ commands, sources, vertices }: Chain) {
  const isTold = ({ line, memory, address, vertex }: Source) =>
    !vertex &&
    commands.some((each) => isSameLine(each.line, line) && (!memory || each.address === address));
  const known = sources.filter((source) => (source.line || source.memory) && !isTold(source));
  const rowOf = ({ role, line }: Source) => JSON.stringify([role, line]);
  return (
    <ul class="chain">
      {vertices.length > 0 && (
        <li>
          corners{' '}
          <small>{vertices.map(([x, y]) => `(${rounded(x)}, ${rounded(y)})`).join(' ')}</small>
        </li>
      )}
      {commands.map((command) => (
        <li key={command.stream + command.name}>
          <b>{command.name}</b> <small>{placeText(command)}</small> <LineLink line={command.line} />
          {command.issuer && !isSameLine(command.issuer, command.line) && (
            <>
              <small>sent by</small> <LineLink line={command.issuer} />
            </>
          )}
          <Fields fields={command.fields} />
        </li>
      ))}
      {[...new Set(known.map(rowOf))].map((row) => (
        <SourceRow key={row} sources={known.filter((source) => rowOf(source) === row)} />
      ))}
    </ul>
  );
}

interface CardProps extends Chain {
  isOpen: boolean;
  isRejected: boolean;
  /** A summary, and then whatever stands above the chain. */
  children: ComponentChildren;
}

function dropOutline(): void {
  outline.value = [];
}

export function Card({ isOpen, isRejected, children, ...chain }: CardProps) {
  useEffect(() => dropOutline, []);
  return (
    <li onPointerEnter={() => (outline.value = chain.vertices)} onPointerLeave={dropOutline}>
      <details open={isOpen} class={isRejected ? 'rejected' : ''}>
        {children}
        <Links {...chain} />
      </details>
    </li>
  );
}
