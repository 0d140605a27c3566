import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import type { Picture } from './types.ts';

/** The PS2's pixels are twice as tall as wide, which picture viewers do not know. */
export function withSquarePixels(picture: Picture): Picture {
  const { width, height, pixels } = picture;
  if (width < 2 * height) return picture;
  const doubled = new Uint8ClampedArray(pixels.length * 2);
  for (let y = 0; y < 2 * height; y++) {
    const start = (y >> 1) * width * 4;
    doubled.set(pixels.subarray(start, start + width * 4), y * width * 4);
  }
  return { width, height: 2 * height, pixels: doubled };
}

export class GifRecorder {
  readonly #gif = GIFEncoder();
  #hundredths = 0;

  /** Adds a picture that stays until `seconds` from the start. */
  add({ width, height, pixels }: Picture, seconds: number): void {
    const palette = quantize(pixels, 256);
    // A GIF counts hundredths of a second, so each delay takes up the rounding of the one before.
    const delay = Math.round(100 * seconds) - this.#hundredths;
    this.#hundredths += delay;
    this.#gif.writeFrame(applyPalette(pixels, palette), width, height, {
      palette,
      delay: 10 * delay,
    });
  }

  finish(): Uint8Array {
    this.#gif.finish();
    return this.#gif.bytes();
  }
}
