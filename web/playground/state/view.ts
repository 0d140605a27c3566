// What the page shows around the sketch.
import { signal } from '@preact/signals';
import type { Picture } from 'microcade';
import { type Region, WHOLE_PICTURE } from '../../screen/painter.ts';

type DialogName = 'examples' | 'drafts' | 'share' | 'learn' | 'handIn' | 'makeLesson' | 'grade';

export const dialog = signal<DialogName | undefined>(undefined);
export const panel = signal('about');
export const region = signal<Region>(WHOLE_PICTURE);
export const pickedPixel = signal<{ x: number; y: number } | undefined>(undefined);

/** A handler that opens a dialog, or closes the open one. */
export function showDialog(name: typeof dialog.value): () => void {
  return () => {
    dialog.value = name;
  };
}

/** Picks the nearest pixel that the picture has, and shows its history. */
export function pickPixel({ x, y }: { x: number; y: number }, picture?: Picture): void {
  if (!picture) return;
  const inside = (at: number, size: number) => Math.min(Math.max(Math.floor(at), 0), size - 1);
  pickedPixel.value = { x: inside(x, picture.width), y: inside(y, picture.height) };
  panel.value = 'pixel';
}

const MOST_ZOOM = 64;

function moveTo(left: number, top: number, size: number): void {
  const inside = (start: number) => Math.min(Math.max(start, 0), 1 - size);
  region.value = { left: inside(left), top: inside(top), size };
}

/** Zooms about a point, given in fractions of what is shown. */
export function zoom(factor: number, x = 0.5, y = 0.5): void {
  const { left, top, size } = region.value;
  const zoomed = Math.min(Math.max(size / factor, 1 / MOST_ZOOM), 1);
  moveTo(left + x * (size - zoomed), top + y * (size - zoomed), zoomed);
}

/** Moves by fractions of what is shown. */
export function pan(x: number, y: number): void {
  const { left, top, size } = region.value;
  moveTo(left + x * size, top + y * size, size);
}
