// Files out, by download.
import { proxy } from 'comlink';
import type { Files } from 'microcade';
import { servicesFor } from '../../engine/services.ts';
import { dismiss, tell } from './notices.ts';
import { consoleName, files, player, title } from './workspace.ts';

export function download(name: string, content: Uint8Array | string | Blob): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['sketch']).join('-');
}

const named = (ending: string) => slug(title.value) + ending;

export async function downloadZip(name: string, content: Files): Promise<void> {
  download(name, await (await servicesFor('zips')).makeZip(content));
}

const maker = async () => servicesFor('downloads');

export function downloadSketch(): Promise<void> {
  return downloadZip(named('.zip'), files.value);
}

export async function downloadForConsole(): Promise<void> {
  const made = await (await maker()).consoleFiles(files.value);
  const [first, ...others] = Object.entries(made);
  if (first && !others.length) download(...first);
  else await downloadZip(named(`-${consoleName.value}.zip`), made);
}

export async function downloadPicture(): Promise<void> {
  const picture = structuredClone(player.picture.value);
  if (!picture) throw new Error('there is no picture yet');
  download(named('.png'), await (await maker()).stillPicture(picture));
}

export async function downloadAnimation(): Promise<void> {
  const showProgress = (part: number) =>
    tell({
      topic: 'action',
      kind: 'info',
      text: `Recording the GIF: ${Math.round(part * 10) * 10}%`,
    });
  const name = named('.gif');
  download(name, await (await maker()).animatedGif(files.value, proxy(showProgress)));
  dismiss('action');
}
