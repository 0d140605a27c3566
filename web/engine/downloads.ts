// Files made from a sketch: for a real console, and pictures of it.
import {
  build,
  encodePng,
  type FileBytes,
  type Files,
  GifRecorder,
  type Picture,
  withSquarePixels,
} from 'microcade';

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

export function stillPicture(picture: Picture): Uint8Array {
  return encodePng(withSquarePixels(picture));
}

/** The sketch's first seconds, with nothing pressed. */
export async function animatedGif(files: Files, onProgress: (part: number) => void) {
  const program = await build(files);
  const machine = program.start({ origins: false });
  program.dispose();
  const gif = new GifRecorder();
  for (let seconds = 0; seconds < GIF_SECONDS && machine.run(GIF_FRAMES_PER_PICTURE);) {
    seconds = machine.frame / machine.frameRate;
    gif.add(withSquarePixels(machine.picture()), seconds);
    await onProgress(seconds / GIF_SECONDS);
  }
  machine.dispose();
  return gif.finish();
}
