import { toBytes } from 'microcade';
import { useEffect, useMemo } from 'preact/hooks';

/** A PNG file of the sketch. */
export function FileImage({ content, alt }: { content: string | Uint8Array; alt: string }) {
  const address = useMemo(
    () => URL.createObjectURL(new Blob([toBytes(content) as BlobPart], { type: 'image/png' })),
    [content],
  );
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class="file-image" src={address} alt={alt} />;
}
