import type { Example } from '../state/catalogue.ts';
import { showDialog } from '../state/view.ts';
import { ConsoleChip } from './ConsoleChip.tsx';

export function ExampleCards({ examples }: { examples: Example[] }) {
  return (
    <ul class="cards">
      {examples.map(({ name, title, description, console }) => (
        <li key={name}>
          <a href={`#example=${name}`} onClick={showDialog(undefined)}>
            <img src={`examples/${name}.png`} alt="" loading="lazy" />
            <strong>
              {title} <ConsoleChip console={console} />
            </strong>
            <small>{description}</small>
          </a>
        </li>
      ))}
    </ul>
  );
}
