import { decode } from 'fast-png';

/** The pixels of an 8-bit RGB or RGBA file, such as a screenshot. */
export function pictureIn(bytes) {
  const { width, height, channels, data } = decode(bytes);
  const sample = (_, at) => (at % 4 < channels ? data[(at >> 2) * channels + (at % 4)] : 255);
  return {
    width,
    height,
    pixels: channels === 4 ? data : Uint8Array.from({ length: 4 * width * height }, sample),
  };
}
