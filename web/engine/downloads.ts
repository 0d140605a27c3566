// Files made from a sketch: for a real console, and pictures of it.
import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { build, encodePng, type FileBytes, type Files, type Picture } from 'microcade';

const GIF_SECONDS = 4;
const GIF_FRAMES_PER_PICTURE = 2;

export async function consoleFiles(files: Files): Promise<FileBytes> {
  const program = await build(files);
  try {
    return program.exports();
  } finally {
    program.dispose();
  }
}

/** The PS2's pixels are twice as tall as wide, which picture viewers do not know. */
function withSquarePixels(picture: Picture): Picture {
  const { width, height, pixels } = picture;
  if (width < 2 * height) return picture;
  const doubled = new Uint8ClampedArray(pixels.length * 2);
  for (let y = 0; y < 2 * height; y++) {
    const start = (y >> 1) * width * 4;
    doubled.set(pixels.subarray(start, start + width * 4), y * width * 4);
  }
  return { width, height: 2 * height, pixels: doubled };
}

export function stillPicture(picture: Picture): Uint8Array {
  return encodePng(withSquarePixels(picture));
}

/** The sketch's first seconds, with nothing pressed. */
export async function animatedGif(files: Files, onProgress: (part: number) => void) {
  const program = await build(files);
  const machine = program.start({ origins: false });
  program.dispose();
  const gif = GIFEncoder();
  // A GIF counts hundredths of a second, so each delay takes up the rounding of the one before.
  const elapsed = () => Math.round((100 * machine.frame) / machine.frameRate);
  for (let before = 0; before < 100 * GIF_SECONDS && machine.run(GIF_FRAMES_PER_PICTURE); ) {
    const { width, height, pixels } = withSquarePixels(machine.picture());
    const palette = quantize(pixels, 256);
    const delay = 10 * (elapsed() - before);
    gif.writeFrame(applyPalette(pixels, palette), width, height, { palette, delay });
    before = elapsed();
    await onProgress(before / (100 * GIF_SECONDS));
  }
  machine.dispose();
  gif.finish();
  return gif.bytes();
}
