import examples from 'virtual:gallery';
import { useSignal } from '@preact/signals';
import { ExampleCards } from '../parts/ExampleCards.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { consoleTitles } from '../state/catalogue.ts';

const tabs = Object.entries({ all: 'All', ...consoleTitles }).map(([id, content]) => ({
  id,
  content,
}));

export function Examples() {
  const shown = useSignal('all');
  const select = (id: string) => {
    shown.value = id;
  };
  return (
    <>
      <Tabs
        label="Consoles"
        controls="examples"
        tabs={tabs}
        selected={shown.value}
        onSelect={select}
      />
      <div id="examples" role="tabpanel" aria-label="Examples">
        <ExampleCards
          examples={examples.filter(({ console }) => ['all', console].includes(shown.value))}
        />
      </div>
    </>
  );
}
