import { type FileBytes, type Files, isLink, type LinkView } from 'microcade';
import { services, servicesFor } from './services.ts';

export async function unzip(zip: Uint8Array): Promise<FileBytes> {
  return (await servicesFor('zips')).readZip(zip);
}

/** The sketch in a link, or at the address of a zip or a source file. */
export async function fetchSketch(source: string): Promise<{ files: FileBytes } & LinkView> {
  // The worker starts while the file is on its way.
  const started = services();
  if (isLink(source)) return (await started).readLink(source);
  const address = new URL(source, document.baseURI);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${source} could not be loaded (status ${response.status})`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const name = decodeURIComponent(address.pathname.split('/').at(-1) ?? '');
  const isZip = /\.zip$/i.test(name) || /zip/.test(response.headers.get('Content-Type') ?? '');
  return { files: isZip ? await unzip(bytes) : { [name]: bytes } };
}

const BY_IMPORTANCE = [
  /^main\.(vcl|vsm|asm)$/i,
  /\.(vcl|vclpp|vsm|rsp)$/i,
  /^main\./i,
  /\.(c|asm)$/i,
  /./,
];

export function describesSketch(name: string): boolean {
  return /^(sketch\.json|readme\.md)$/i.test(name);
}

/** The file that a reader would want to see first. */
export function mainFileOf(files: Files): string {
  const names = Object.keys(files);
  return BY_IMPORTANCE.flatMap((kind) => names.filter((name) => kind.test(name)))[0] ?? '';
}
