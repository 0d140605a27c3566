import { computed, useComputed } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { lazyView } from '../debug/lazyView.ts';
import { lazy } from '../parts/lazy.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { panel } from '../state/view.ts';
import { openedLesson, player } from '../state/workspace.ts';
import { About } from './About.tsx';
import { Output } from './Output.tsx';
import { TouchPad } from './TouchPad.tsx';

interface Panel {
  id: string;
  title: string;
  Body: FunctionComponent;
  isRoomy?: boolean;
}

const panels: Panel[] = [
  {
    id: 'lesson',
    title: 'Lesson',
    Body: lazy(async () => (await import('../lessons/LessonPanel.tsx')).LessonPanel),
    isRoomy: true,
  },
  { id: 'about', title: 'About', Body: About },
  { id: 'pad', title: 'Pad', Body: TouchPad },
  { id: 'output', title: 'Output', Body: Output },
  ...(['Pixel', 'Missing', 'Frame', 'Step', 'Cycles', 'Memory', 'Chips', 'Scene'] as const).map(
    (title) => ({
      id: title.toLowerCase(),
      title,
      Body: lazyView(`${title}Panel`),
      isRoomy: true,
    }),
  ),
];

export const isRoomyPanel = computed(() => panels.find(({ id }) => id === panel.value)?.isRoomy);

function select(id: string): void {
  panel.value = id;
}

export function Panels() {
  const hasOutput = useComputed(() => player.output.value !== '').value;
  const shown = panels.find(({ id }) => id === panel.value);
  const tabs = panels
    .filter(({ id }) => id !== (openedLesson.value ? 'about' : 'lesson'))
    .map(({ id, title }) => ({
      id,
      content: [title, id === 'output' && hasOutput && <span key="dot" class="dot" />],
    }));
  return (
    <div class="panels">
      <div class="bar">
        <Tabs
          label="Panels"
          controls="panel"
          tabs={tabs}
          selected={panel.value}
          onSelect={select}
        />
      </div>
      <div
        key={panel.value}
        id="panel"
        class="panel"
        role="tabpanel"
        aria-label={shown?.title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keys must reach it.
        tabIndex={0}
      >
        {shown && <shown.Body />}
      </div>
    </div>
  );
}
