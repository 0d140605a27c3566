import { toBase64 } from '@exodus/bytes/base64.js';
import { toBytes } from 'microcade';
import { useMemo } from 'preact/hooks';

/**
 * A PNG or SVG file of the sketch. As an image, an SVG runs no script and fetches nothing; and with
 * a data address it has no origin of ours, even if it is opened by itself.
 */
export function FileImage({
  name,
  content,
  alt,
}: {
  name: string;
  content: string | Uint8Array;
  alt: string;
}) {
  const isSvg = /\.svg$/i.test(name);
  const data = useMemo(() => toBase64(toBytes(content)), [content]);
  return (
    <img
      class={isSvg ? '' : 'file-image'}
      src={`data:image/${isSvg ? 'svg+xml' : 'png'};base64,${data}`}
      alt={alt}
    />
  );
}
