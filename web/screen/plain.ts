import type { Picture } from 'microcade';
import type { Painter } from './painter.ts';

const MOST_SCALE = 4;
// Every painter's, since a page may have many.
const source = document.createElement('canvas');

/**
 * Paints without WebGL. The canvas is a whole multiple of the picture, with hard edges, and the
 * browser smooths only what is left of the scaling. That keeps pixels sharp and even.
 */
export function plainPainter(canvas: HTMLCanvasElement, shownWidth: () => number): Painter {
  return ({ width, height, pixels }, { region, isUnseen }) => {
    const scaleFor = (shown: number, own: number) =>
      Math.min(Math.max(1, Math.round(shown / own)), isUnseen ? 1 : MOST_SCALE);
    const wanted = {
      width: width * scaleFor(shownWidth(), width),
      height: height * scaleFor(shownWidth() * 0.75, height),
    };
    if (source.width !== width || source.height !== height)
      Object.assign(source, { width, height });
    if (canvas.width !== wanted.width || canvas.height !== wanted.height)
      Object.assign(canvas, wanted);
    source.getContext('2d')?.putImageData(new ImageData(pixels, width, height), 0, 0);

    const context = canvas.getContext('2d', { alpha: false });
    if (!context) return;
    const { left, top, size } = region;
    context.imageSmoothingEnabled = false;
    context.drawImage(
      source,
      ...([left * width, top * height, size * width, size * height] as const),
      ...([0, 0, canvas.width, canvas.height] as const),
    );
  };
}

/** A ref for a canvas that holds a picture one to one. */
export function paintOn({ width, height, pixels }: Picture) {
  return (canvas: HTMLCanvasElement | null) => {
    if (!canvas || !pixels.length) return;
    Object.assign(canvas, { width, height });
    canvas.getContext('2d')?.putImageData(new ImageData(pixels, width, height), 0, 0);
  };
}
