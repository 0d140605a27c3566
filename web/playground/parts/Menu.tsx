import type { LucideIcon } from 'lucide-preact';
import { useId, useRef } from 'preact/hooks';
import { attempt } from '../state/notices.ts';
import { Button } from './Button.tsx';

export interface MenuItem {
  label: string;
  hint?: string;
  disabled?: boolean;
  run(): unknown;
}

interface Props {
  icon: LucideIcon;
  label: string;
  look?: 'plain' | 'quiet';
  items: MenuItem[];
}

export function Menu({ items, ...button }: Props) {
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  const place = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { top, bottom, right } = currentTarget.getBoundingClientRect();
    const opensUp = top > innerHeight / 2;
    popover.current?.style.setProperty('--top', opensUp ? 'auto' : `${bottom + 6}px`);
    popover.current?.style.setProperty('--bottom', opensUp ? `${innerHeight - top + 6}px` : 'auto');
    popover.current?.style.setProperty('--right', `${innerWidth - right}px`);
  };
  const choose = ({ run }: MenuItem) => {
    popover.current?.hidePopover();
    attempt(run);
  };
  return (
    <>
      <Button {...button} popovertarget={id} onClick={place} />
      <div ref={popover} id={id} popover="auto" class="menu">
        {items.map((item) => (
          <button
            key={item.label}
            type="button"
            disabled={item.disabled}
            onClick={() => choose(item)}
          >
            {item.label}
            {item.hint && <small>{item.hint}</small>}
          </button>
        ))}
      </div>
    </>
  );
}
