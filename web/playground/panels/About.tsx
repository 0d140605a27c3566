import examples from 'virtual:gallery';
import { useComputed } from '@preact/signals';
import { decodeText, findFile } from 'microcade';
import { ExampleCards } from '../parts/ExampleCards.tsx';
import { lazy } from '../parts/lazy.tsx';
import { files, hasStarted } from '../state/workspace.ts';

const Markdown = lazy(async () => (await import('../parts/Markdown.tsx')).Markdown);

export function About() {
  const readme = useComputed(() => findFile(files.value, 'README.md')).value;
  return (
    <div class="about">
      {readme && hasStarted.value && <Markdown text={decodeText(readme)} files={files.peek()} />}
      <h2 class="eyebrow">Examples</h2>
      {hasStarted.value && <ExampleCards examples={examples} />}
    </div>
  );
}
