// fast-png writes, but cannot read interlaced pictures of fewer than 8 bits.
import { encode } from 'fast-png';
import { Unzlib } from 'fflate';
import { messageOf, SketchError } from './errors.ts';
import type { Picture } from './types.ts';

const SIDE_LIMIT = 4096;
const PIXEL_LIMIT = 1 << 22;
// Deflate gains a thousandfold at most.
const HARMLESS_SIZE = 1 << 15;
const [SIGNATURE, IDAT] = [0x89504e47, 0x49444154];
const [FIRST_CHUNK, HEADER_END, CHUNK_FRAME, PIECE] = [8, 24, 12, 1 << 12];

/** A small file can unpack to gigabytes, and the decoder would hold them all. */
function checkUnpackedSize(bytes: Uint8Array, view: DataView, limit: number): void {
  let size = 0;
  const inflater = new Unzlib(({ length }) => {
    size += length;
    if (size > limit) throw new Error('its data unpacks past the limit for a picture of its size');
  });
  for (
    let at = FIRST_CHUNK;
    at + CHUNK_FRAME <= bytes.length;
    at += CHUNK_FRAME + view.getUint32(at)
  ) {
    const data = bytes.subarray(at + 8, at + 8 + view.getUint32(at));
    for (let done = 0; view.getUint32(at + 4) === IDAT && done < data.length; done += PIECE) {
      inflater.push(data.subarray(done, done + PIECE));
    }
  }
}

/** Throws a `SketchError` for a file that is no PNG, or is too large. */
export async function decodePng(file: string, bytes: Uint8Array): Promise<Picture> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_END || view.getUint32(0) !== SIGNATURE) {
    throw new SketchError('this is not a PNG file; save it again as one', { file });
  }
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  if (width > SIDE_LIMIT || height > SIDE_LIMIT || width * height > PIXEL_LIMIT) {
    const limit = `${SIDE_LIMIT} a side and 4 million pixels`;
    throw new SketchError(`this picture is ${width}×${height}; the limit is ${limit}`, { file });
  }
  const codec = await import('@lunapaint/png-codec');
  try {
    if (bytes.length > HARMLESS_SIZE)
      checkUnpackedSize(bytes, view, 8 * (width + 1) * (height + 1));
    const { image } = await codec.decodePng(new Uint8Array(bytes), { force32: true });
    return { width, height, pixels: new Uint8ClampedArray(image.data) };
  } catch (error) {
    throw new SketchError(`this PNG file cannot be read: ${messageOf(error)}`, { file });
  }
}

export function encodePng({ width, height, pixels }: Picture): Uint8Array {
  return encode({ width, height, data: pixels });
}
