import type { ConsoleName } from 'microcade';
import { consoleTitles } from '../state/catalogue.ts';

export function ConsoleChip({ console }: { console?: ConsoleName }) {
  return console ? <span class={`chip ${console}`}>{consoleTitles[console]}</span> : null;
}
