import { convertIndexedToRgb, type DecodedPng, decode, encode, hasPngSignature } from 'fast-png';
import { messageOf, SketchError } from './errors.ts';
import type { Picture } from './types.ts';

const SIDE_LIMIT = 4096;
const PIXEL_LIMIT = 1 << 22;
const HEADER_END = 24;

function checkHeader(file: string, bytes: Uint8Array): void {
  if (!hasPngSignature(bytes) || bytes.length < HEADER_END) {
    throw new SketchError('this is not a PNG file; save it again as one', { file });
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  if (width > SIDE_LIMIT || height > SIDE_LIMIT || width * height > PIXEL_LIMIT) {
    const limit = `${SIDE_LIMIT} a side and 4 million pixels`;
    throw new SketchError(`this picture is ${width}×${height}; the limit is ${limit}`, { file });
  }
}

function sampleAt({ data, depth, channels, width }: DecodedPng, pixel: number, channel: number) {
  if (depth >= 8) return data[pixel * channels + channel] ?? 0;
  const bit = (pixel % width) * depth;
  const byte = data[Math.floor(pixel / width) * Math.ceil((width * depth) / 8) + (bit >> 3)] ?? 0;
  return (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

function withoutPalette(png: DecodedPng): DecodedPng {
  // A colour picture may carry a palette too, as a mere suggestion.
  if (!png.palette || png.channels !== 1) return png;
  const channels = png.palette[0]?.length ?? 3;
  return { ...png, data: convertIndexedToRgb(png), depth: 8, channels, transparency: undefined };
}

function toRgba(png: DecodedPng): Picture {
  const { width, height, channels, transparency } = png;
  const pixels = new Uint8ClampedArray(width * height * 4);
  const colours = channels < 3 ? 1 : 3;
  const scale = 255 / (2 ** png.depth - 1);
  for (let pixel = 0; pixel < width * height; pixel++) {
    let isKey = transparency !== undefined;
    for (let channel = 0; channel < 3; channel++) {
      const sample = sampleAt(png, pixel, channel % colours);
      isKey &&= sample === transparency?.[channel % colours];
      pixels[pixel * 4 + channel] = sample * scale;
    }
    const hasAlpha = channels > colours;
    pixels[pixel * 4 + 3] = hasAlpha ? sampleAt(png, pixel, colours) * scale : isKey ? 0 : 255;
  }
  return { width, height, pixels };
}

export function decodePng(file: string, bytes: Uint8Array): Picture {
  checkHeader(file, bytes);
  try {
    return toRgba(withoutPalette(decode(bytes, { checkCrc: true })));
  } catch (error) {
    throw new SketchError(`this PNG file cannot be read: ${messageOf(error)}`, { file });
  }
}

export function encodePng({ width, height, pixels }: Picture): Uint8Array {
  return encode({ width, height, data: pixels });
}
