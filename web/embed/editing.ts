// The editor of an editable embed.
import { computed, effect, signal } from '@preact/signals-core';
import { isText } from 'microcade';
import { Editor } from '../editor/editor.ts';
import { make } from '../engine/dom.ts';
import { describesSketch, mainFileOf } from '../engine/sources.ts';
import type { Live } from './live.ts';

/** Returns how to take it away. */
export function mountEditor(
  live: Live,
  onChange: (file: string, text: string) => void,
): () => void {
  const { files, player, host, frame } = live;
  const [tabs, parent] = [
    make('div', { className: 'files' }),
    make('div', { className: 'editor' }),
  ];
  const pane = make('div', { className: 'code' }, tabs, parent);
  frame.box.append(pane);
  const shown = signal(host.getAttribute('file') ?? mainFileOf(files.value));
  const consoleName = computed(() => player.goodBuild.value?.console);
  const sketch = () => ({ files: files.peek(), console: consoleName.peek() });
  const editor = new Editor({ parent, onChange, sketch });
  const isCode = (name: string) => isText(name) && !describesSketch(name);
  const names = computed(() => Object.keys(files.value).filter(isCode).join('\n'));

  const tabFor = (name: string) => {
    const onclick = () => {
      shown.value = name;
    };
    return make('button', { onclick }, name);
  };
  const stops = [
    effect(() => tabs.replaceChildren(...names.value.split('\n').map(tabFor))),
    effect(() => {
      names.value.split('\n').forEach((name, index) => {
        tabs.children[index]?.setAttribute('aria-current', String(name === shown.value));
      });
    }),
    effect(() => editor.show(shown.value, files.value[shown.value] ?? '', consoleName.value)),
    effect(() => editor.mark(player.diagnostics.value)),
  ];
  return () => {
    for (const stop of stops) stop();
    editor.view.destroy();
    pane.remove();
  };
}
