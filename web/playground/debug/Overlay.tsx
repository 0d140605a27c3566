// Marks over the picture: the picked pixel, a primitive's outline, and what the caret's line drew.
import { useComputed } from '@preact/signals';
import type { Picture } from 'microcade';
import { paintOn } from '../../screen/plain.ts';
import { pickedPixel, region } from '../state/view.ts';
import { player } from '../state/workspace.ts';
import { standstill, useAnswer } from './answers.ts';
import { counted } from './parts.tsx';
import { caretLine, outline } from './state.ts';

/** Dims what the line did not draw, and tints what it drew only to be drawn over. */
function shade(mask: Picture): Picture {
  const [DIMMED, TINTED] = [0xb8000000, 0x90c0506a];
  const words = new Uint32Array(mask.pixels.buffer).map((word) =>
    word === 0xffffffff ? 0 : word ? TINTED : DIMMED,
  );
  return { ...mask, pixels: new Uint8ClampedArray(words.buffer) };
}

function corners(vertices: typeof outline.value): string {
  const [[left = 0, top = 0] = [], [right = 0, bottom = 0] = []] = vertices;
  const box = [left, top, right, top, right, bottom, left, bottom];
  return (vertices.length === 2 ? box : vertices.flatMap((vertex) => vertex.slice(0, 2))).join(' ');
}

export function Overlay() {
  const lit = useAnswer(() => {
    const line = caretLine.value;
    return line && standstill.value ? () => player.ask('linePixels', line) : undefined;
  });
  const width = useComputed(() => player.picture.value?.width ?? 1).value;
  const height = useComputed(() => player.picture.value?.height ?? 1).value;
  const { left, top, size } = region.value;
  const pixel = pickedPixel.value;
  const isLit = lit && (lit.primitives > 0 || lit.pixels > 0);
  return (
    <div class="overlay">
      <div
        style={{ scale: 1 / size, translate: `${(-100 * left) / size}% ${(-100 * top) / size}%` }}
      >
        {isLit && <canvas ref={paintOn(shade(lit.picture))} data-testid="lit" />}
      </div>
      <svg
        viewBox={`${left * width} ${top * height} ${size * width} ${size * height}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        {outline.value.length > 1 && <polygon points={corners(outline.value)} />}
        {pixel && (
          <path
            d={`M${pixel.x} ${pixel.y}h1v1h-1zM${pixel.x + 0.5} ${pixel.y}v-999m0 1000v999M${pixel.x} ${pixel.y + 0.5}h-999m1000 0h999`}
          />
        )}
      </svg>
      {isLit && (
        <p class="screen-badge lit" role="status">
          Line {caretLine.value?.line} drew {counted(lit.pixels)} of these pixels
        </p>
      )}
    </div>
  );
}
