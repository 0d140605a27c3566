// The picture. A click picks a pixel, the wheel zooms and a drag moves it. With the keys: P and
// the arrows, + and -, and Shift+arrows.
import { computed } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { showOn } from '../screen/screen.ts';
import { webglPainter } from '../screen/webgl.ts';
import { lazyView } from './debug/lazyView.ts';
import { partialPicture } from './debug/state.ts';
import { crt } from './state/preferences.ts';
import { pan, panel, pickedPixel, pickPixel, region, zoom } from './state/view.ts';
import { player, title } from './state/workspace.ts';

const KEY_PAN = 0.125;
const CLICK_SLACK_PIXELS = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const Overlay = lazyView('Overlay');
const shownPicture = computed(() => partialPicture.value ?? player.picture.value);
let pressedAt = { x: 0, y: 0 };

function notePress({ x, y }: PointerEvent): void {
  pressedAt = { x, y };
}

/** Picks at fractions of what is shown. */
function pickAt(across: number, down: number): void {
  const [{ left, top, size }, picture] = [region.value, player.picture.value];
  const { width = 0, height = 0 } = picture ?? {};
  pickPixel({ x: (left + across * size) * width, y: (top + down * size) * height }, picture);
}

function pickByClick({ currentTarget, x, y, offsetX, offsetY }: MouseEvent): void {
  const dragged = Math.hypot(x - pressedAt.x, y - pressedAt.y);
  const { clientWidth, clientHeight } = currentTarget as HTMLElement;
  // Someone who is playing a game or following a lesson clicks only to leave the editor.
  const isBusy = player.playing.value && /pad|lesson/.test(panel.value);
  if (dragged < CLICK_SLACK_PIXELS && !isBusy)
    pickAt(offsetX / clientWidth, offsetY / clientHeight);
}

/** While it plays, the arrows are the pad's. */
function pickByKey(event: KeyboardEvent): void {
  const [x, y] = ARROWS[event.key as keyof typeof ARROWS] ?? [];
  const pixel = pickedPixel.value;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key === 'p') {
    player.playing.value = false;
    pickAt(0.5, 0.5);
  } else if (event.key === 'Escape') {
    pickedPixel.value = undefined;
  } else if (pixel && x !== undefined && y !== undefined && !player.playing.value) {
    event.preventDefault();
    pickPixel({ x: pixel.x + x, y: pixel.y + y }, player.picture.value);
  }
}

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
  const [x = 0, y = 0] = (event.shiftKey && ARROWS[event.key as keyof typeof ARROWS]) || [];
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
    return canvas.current ? showOn(canvas.current, shownPicture, look, webglPainter) : undefined;
  }, []);
  return (
    <div class="stage">
      <div class={`screen ${region.value.size < 1 ? 'zoomed' : ''}`}>
        <canvas
          ref={canvas}
          tabIndex={0}
          role="img"
          aria-label={`The picture of ${title.value}. Keys steer the pad; P picks a pixel; plus and minus zoom.`}
          onWheel={zoomByWheel}
          onPointerMove={panByDrag}
          onPointerDown={notePress}
          onClick={pickByClick}
          onKeyDown={(event) => {
            pickByKey(event);
            moveByKey(event);
          }}
        />
        {(!player.playing.value || panel.value === 'pixel') && <Overlay />}
        <Badge />
      </div>
    </div>
  );
}
