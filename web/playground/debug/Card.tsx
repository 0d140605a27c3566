// A primitive, which opens to show the chain back to its lines. Pointing at it outlines it.
import type { Chain, Source } from 'microcade';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Fields, LineLink, placeText } from './parts.tsx';
import { isSameLine, outline } from './state.ts';

const rounded = (value: number) => Number(value.toFixed(2));

function Links({ commands, sources, vertices }: Chain) {
  const isTold = ({ line, memory, address }: Source) =>
    commands.some((each) => isSameLine(each.line, line) && (!memory || each.address === address));
  const known = sources.filter((source) => (source.line || source.memory) && !isTold(source));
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
