// fast-png writes, but cannot read interlaced pictures of fewer than 8 bits.
import { encode } from 'fast-png';
import { Unzlib } from 'fflate';
import { messageOf, SketchError } from './errors.ts';
import type { Picture } from './types.ts';

const SIDE_LIMIT = 4096;
const PIXEL_LIMIT = 1 << 22;
// Deflate gains a thousandfold at most.
const HARMLESS_SIZE = 1 << 15;
const [SIGNATURE, IDAT, IEND] = [0x89504e47, 0x49444154, 0x49454e44];
const [FIRST_CHUNK, HEADER_END, CHUNK_FRAME, PIECE] = [8, 24, 12, 1 << 12];

interface Chunk {
  type: number;
  data: Uint8Array;
  end: number;
}

/** Up to IEND. Some programs leave bytes after that, which the decoder would take for chunks. */
function* chunksOf(bytes: Uint8Array): Generator<Chunk> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = FIRST_CHUNK, type = 0; type !== IEND && at + CHUNK_FRAME <= bytes.length;) {
    const end = at + CHUNK_FRAME + view.getUint32(at);
    type = view.getUint32(at + 4);
    yield { type, data: bytes.subarray(at + 8, end - 4), end };
    at = end;
  }
}

/** A small file can unpack to gigabytes, and the decoder would hold them all. */
function checkUnpackedSize(bytes: Uint8Array, limit: number): void {
  let size = 0;
  const inflater = new Unzlib(({ length }) => {
    size += length;
    if (size > limit) throw new Error('its data unpacks past the limit for a picture of its size');
  });
  for (const { type, data } of chunksOf(bytes)) {
    for (let done = 0; type === IDAT && done < data.length; done += PIECE) {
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
    if (bytes.length > HARMLESS_SIZE) checkUnpackedSize(bytes, 8 * (width + 1) * (height + 1));
    let end = 0;
    for (const chunk of chunksOf(bytes)) end = chunk.end;
    const { image } = await codec.decodePng(new Uint8Array(bytes.subarray(0, end)), {
      force32: true,
    });
    return { width, height, pixels: new Uint8ClampedArray(image.data) };
  } catch (error) {
    throw new SketchError(`this PNG file cannot be read: ${messageOf(error)}`, { file });
  }
}

export function encodePng({ width, height, pixels }: Picture): Uint8Array {
  return encode({ width, height, data: pixels });
}
