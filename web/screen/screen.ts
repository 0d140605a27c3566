import { effect, type ReadonlySignal, signal } from '@preact/signals-core';
import type { Picture } from 'microcade';
import type { Look, Painter } from './painter.ts';
import { plainPainter } from './plain.ts';

type PainterMaker = (
  canvas: HTMLCanvasElement,
  shownWidth: () => number,
  repaint: () => void,
) => Painter | undefined;

const BLACK: Picture = { width: 1, height: 1, pixels: new Uint8ClampedArray([0, 0, 0, 255]) };

/** Keeps a 4:3 canvas showing `picture`, and returns how to stop. */
export function showOn(
  canvas: HTMLCanvasElement,
  picture: ReadonlySignal<Picture | undefined>,
  look: () => Look,
  preferred?: PainterMaker,
): () => void {
  const width = signal(640);
  const repaints = signal(0);
  const shownWidth = () => width.value;
  const paint =
    preferred?.(canvas, shownWidth, () => repaints.value++) ?? plainPainter(canvas, shownWidth);
  const observer = new ResizeObserver(([entry]) => {
    width.value = Math.round((entry?.contentRect.width ?? 0) * devicePixelRatio) || width.value;
  });
  observer.observe(canvas);
  const stop = effect(() => {
    // Read, so that a change runs this again.
    void [repaints.value, width.value];
    paint(picture.value ?? BLACK, look());
  });
  return () => {
    stop();
    observer.disconnect();
  };
}
