// A Vite plugin that puts each example into the site as a zip with a thumbnail, and lists them in
// the module `virtual:gallery`.
import fs from 'node:fs';
import path from 'node:path';
import type * as Api from 'microcade';
import type { Plugin } from 'vite';
import { consoleTitles, type Example } from '../playground/state/catalogue.ts';
import { readFolder, virtualModule } from './parts.ts';

const THUMBNAIL_FRAME = 40;

async function thumbnail(api: typeof Api, name: string, files: Api.Files): Promise<Uint8Array> {
  const program = await api.build(files);
  const machine = program.start();
  const frame = api.readSettings(files).get('thumbnailFrame')?.value ?? THUMBNAIL_FRAME;
  if (!machine.run(Number(frame))) {
    throw new Error(`${name}: ${machine.diagnostics.map(api.formatDiagnostic).join('\n')}`);
  }
  const png = api.encodePng(machine.picture());
  machine.dispose();
  program.dispose();
  return png;
}

export function gallery(api: typeof Api, folder: string): Plugin {
  return virtualModule('gallery', async (emit) => {
    const examples: Example[] = [];
    for (const name of fs.readdirSync(folder).sort()) {
      const files = readFolder(path.join(folder, name));
      emit(`examples/${name}.zip`, api.makeZip(files));
      emit(`examples/${name}.png`, await thumbnail(api, name, files));
      const setting = (key: string) => api.readSettings(files).get(key)?.value ?? '';
      const [title, description] = [setting('title'), setting('description')];
      examples.push({ name, title, description, console: await api.consoleOf(files) });
    }
    const rank = ({ console }: Example) => Object.keys(consoleTitles).indexOf(console);
    return examples.sort((a, b) => rank(a) - rank(b));
  });
}
