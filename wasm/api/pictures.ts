// The pictures of a sketch, decoded once for a run of edits.
import { toBytes } from './core.ts';
import { SketchError } from './errors.ts';
import type { Files, Picture } from './types.ts';

interface Decoded {
  bytes: Uint8Array;
  picture: Picture;
}

const ALL_PIXELS_LIMIT = 1 << 24;

let ofLastSketch: Decoded[] = [];

async function decode(file: string, bytes: Uint8Array): Promise<Decoded> {
  const known = ofLastSketch.find(
    (last) =>
      last.bytes.length === bytes.length && last.bytes.every((byte, at) => byte === bytes[at]),
  );
  if (known) return known;
  const copy = new Uint8Array(bytes);
  const { decodePng } = await import('./png.ts');
  return { bytes: copy, picture: await decodePng(file, copy) };
}

export async function decodePictures(files: Files): Promise<Map<string, Picture>> {
  const pictures = new Map<string, Picture>();
  const all: Decoded[] = [];
  let pixelCount = 0;
  for (const [file, content] of Object.entries(files)) {
    if (!/\.png$/i.test(file)) continue;
    const decoded = await decode(file, toBytes(content));
    pixelCount += decoded.picture.width * decoded.picture.height;
    if (pixelCount > ALL_PIXELS_LIMIT) {
      throw new SketchError("the sketch's pictures pass the limit of 16 million pixels", { file });
    }
    all.push(decoded);
    pictures.set(file, decoded.picture);
  }
  ofLastSketch = all;
  return pictures;
}
