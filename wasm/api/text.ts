import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const BINARY = /\.(bin|dat|gen|png|gif|jpe?g|zip|pal|raw|z64)$/i;

export function isText(name: string): boolean {
  return !BINARY.test(name);
}

/** Decodes by the byte order mark, as browsers do, and as UTF-8 without one. */
export function decodeText(content: string | Uint8Array): string {
  return typeof content === 'string' ? content.replace(/^\ufeff/, '') : legacyHookDecode(content);
}
