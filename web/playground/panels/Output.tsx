import { useLayoutEffect, useRef } from 'preact/hooks';
import { player } from '../state/workspace.ts';

// Laying out more at every frame would slow the page.
const LINES_SHOWN = 300;

export function Output() {
  const element = useRef<HTMLPreElement>(null);
  const text = player.output.value;
  useLayoutEffect(() => {
    const scroller = element.current?.parentElement;
    if (scroller) scroller.scrollTop = scroller.scrollHeight;
  }, [text]);
  if (!text) return <p class="empty">What the sketch prints with printf appears here.</p>;
  return (
    <pre ref={element} class="output">
      {player.playing.value ? text.split('\n').slice(-LINES_SHOWN).join('\n') : text}
    </pre>
  );
}
