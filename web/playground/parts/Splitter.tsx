import type { Signal } from '@preact/signals';

interface Props {
  label: string;
  orientation: 'vertical' | 'horizontal';
  /** The percentage of the parent that lies before the splitter. */
  share: Signal<number>;
}

const [LEAST, MOST, KEY_STEP] = [20, 85, 2];

export function Splitter({ label, orientation, share }: Props) {
  const set = (percent: number) => {
    share.value = Math.min(Math.max(Math.round(percent * 10) / 10, LEAST), MOST);
  };
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
    const splitter = currentTarget as HTMLElement;
    if (!splitter.parentElement || !splitter.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = splitter.parentElement.getBoundingClientRect();
    set(100 * (orientation === 'vertical' ? (clientX - left) / width : (clientY - top) / height));
  };
  const moveByKey = (event: KeyboardEvent) => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    set(share.value + direction * KEY_STEP);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: an <hr> cannot be moved.
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={share.value}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={moveByKey}
    />
  );
}
