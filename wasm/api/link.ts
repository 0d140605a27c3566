import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import type { Core } from './core.ts';
import { SketchError } from './errors.ts';
import { loadCore } from './modules.ts';
import { withSketch } from './sketch.ts';
import type { FileBytes, Files } from './types.ts';

/** Where a link opens its sketch: paused at a frame, and perhaps with a pixel picked. */
export interface LinkView {
  frame?: number;
  pixel?: { x: number; y: number };
}

const DAMAGED = 'this link is cut short or damaged; ask for it again, and copy all of it';

/** The playground's address `base`, with the whole sketch in its fragment. */
export async function makeLink(files: Files, base: string, view: LinkView = {}): Promise<string> {
  const core = await loadCore('wholeLink');
  const packed = withSketch(core, { files }, (sketch) => {
    core.c.mc_link_pack(core.out, sketch);
    core.allocated(core.word(1));
    return toBase64url(core.bytes());
  });
  const link = new URL(base);
  // The sketch comes last, so that a cut link never opens at a wrong frame.
  link.hash = [
    view.frame !== undefined && `frame=${view.frame}`,
    view.pixel && `pixel=${view.pixel.x}x${view.pixel.y}`,
    `s=${packed}`,
  ]
    .filter(Boolean)
    .join('&');
  return link.href;
}

/** Undoes what mail and chat programs do: line breaks, quoting marks and percent-encoding. */
function fieldsOf(link: string): URLSearchParams {
  const plain = link
    .replace(/%(?:25)*([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/[\s<>\u00ad\u200b]/g, '')
    .replaceAll('&amp;', '&')
    .replace(/[.,;:!?)\]"']+$/, '');
  return new URLSearchParams(plain.slice(plain.indexOf('#') + 1));
}

/** Whether the text claims to hold a sketch. It may still be damaged. */
export function isLink(text: string): boolean {
  return /#|%(25)*23/.test(text) && ['s', 'frame', 'pixel'].some((key) => fieldsOf(text).has(key));
}

function viewOf(fields: URLSearchParams): LinkView {
  const frame = /^\d{1,7}$/.exec(fields.get('frame') ?? '');
  const pixel = /^(\d{1,4})x(\d{1,4})$/.exec(fields.get('pixel') ?? '');
  return {
    ...(frame && { frame: Number(frame[0]) }),
    ...(pixel && { pixel: { x: Number(pixel[1]), y: Number(pixel[2]) } }),
  };
}

function packedBytes(fields: URLSearchParams): Uint8Array {
  try {
    return fromBase64url(fields.get('s') ?? '');
  } catch {
    throw new SketchError(DAMAGED);
  }
}

function unpack(core: Core, packed: Uint8Array): FileBytes {
  return withSketch(core, { files: {} }, (sketch) => {
    const fault = core.lend(packed, (at, size) => core.c.mc_link_unpack(sketch, at, size));
    if (fault) throw new SketchError(core.string(fault));
    return core.files((index, out) => core.c.mc_sketch_file(sketch, index, out));
  });
}

/** Throws a `SketchError` if the link is cut short or damaged. */
export async function readLink(link: string): Promise<{ files: FileBytes } & LinkView> {
  const fields = fieldsOf(link);
  const packed = packedBytes(fields);
  // Few links hold an edited file of ours, so the smaller module is tried first.
  const files = await loadCore('link')
    .then((core) => unpack(core, packed))
    .catch(async () => unpack(await loadCore('wholeLink'), packed));
  return { files, ...viewOf(fields) };
}
