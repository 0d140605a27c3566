import type { ComponentChildren } from 'preact';

export interface Tab {
  id: string;
  content: ComponentChildren;
}

interface Props {
  label: string;
  /** The id of the element that shows the selected tab. */
  controls: string;
  tabs: Tab[];
  selected: string;
  onSelect(id: string): void;
}

export function Tabs({ label, controls, tabs, selected, onSelect }: Props) {
  const moveByKey = (event: KeyboardEvent, index: number) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const siblings = (event.currentTarget as HTMLElement).parentElement?.querySelectorAll('button');
    const next = [...(siblings ?? [])].at(target % tabs.length);
    next?.focus();
    next?.click();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map(({ id, content }, index) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          aria-controls={controls}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
          onKeyDown={(event) => moveByKey(event, index)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
