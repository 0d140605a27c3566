// The picture. The wheel zooms it and a drag moves it; with the keys, + and - and Shift+arrows.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { showOn } from '../screen/screen.ts';
import { webglPainter } from '../screen/webgl.ts';
import { crt } from './state/preferences.ts';
import { pan, region, zoom } from './state/view.ts';
import { player, title } from './state/workspace.ts';

const KEY_PAN = 0.125;

function zoomByWheel(event: WheelEvent): void {
  const { left, top, width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  // Zoomed out, a narrow page must still scroll past the picture.
  if (region.value.size === 1 && event.deltaY > 0) return;
  event.preventDefault();
  zoom(2 ** (-event.deltaY / 300), (event.clientX - left) / width, (event.clientY - top) / height);
}

function panByDrag({ buttons, currentTarget, movementX, movementY }: PointerEvent): void {
  const { clientWidth, clientHeight } = currentTarget as HTMLElement;
  if (buttons === 1 && region.value.size < 1)
    pan(-movementX / clientWidth, -movementY / clientHeight);
}

function moveByKey(event: KeyboardEvent): void {
  const factor = { '+': 2, '=': 2, '-': 0.5 }[event.key];
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const [x = 0, y = 0] = (event.shiftKey && arrows[event.key as keyof typeof arrows]) || [];
  if (event.ctrlKey || event.metaKey || !(factor || x || y)) return;
  event.preventDefault();
  if (factor) zoom(factor);
  else pan(x * KEY_PAN, y * KEY_PAN);
}

function Badge() {
  const isStale = player.build.value?.ok === false;
  if (!isStale && !player.failed.value) return null;
  if (!player.goodBuild.value)
    return <p class="screen-message">Mend the errors, and the picture appears here.</p>;
  return <p class="screen-badge">{isStale ? 'Last good build' : 'Stopped by an error'}</p>;
}

export function Screen() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const look = () => ({ region: region.value, crt: crt.value });
    return canvas.current ? showOn(canvas.current, player.picture, look, webglPainter) : undefined;
  }, []);
  return (
    <div class="stage">
      <div class={`screen ${region.value.size < 1 ? 'zoomed' : ''}`}>
        <canvas
          ref={canvas}
          tabIndex={0}
          role="img"
          aria-label={`The picture of ${title.value}. Keys steer the pad; plus and minus zoom.`}
          onWheel={zoomByWheel}
          onPointerMove={panByDrag}
          onKeyDown={moveByKey}
        />
        <Badge />
      </div>
    </div>
  );
}
