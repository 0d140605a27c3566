// A Vite plugin that puts each example into the site as a zip with a thumbnail, and lists them in
// the module `virtual:gallery`.
import fs from 'node:fs';
import path from 'node:path';
import type * as Api from 'microcade';
import type { Plugin } from 'vite';
import type { Example } from '../playground/state/example.ts';

const MODULE = 'virtual:gallery';
const THUMBNAIL_FRAME = 40;

export function readFolder(folder: string): Api.FileBytes {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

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
  return {
    name: 'gallery',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const examples: Example[] = [];
      for (const name of fs.readdirSync(folder).sort()) {
        const files = readFolder(path.join(folder, name));
        const emit = (extension: string, source: Uint8Array) =>
          this.emitFile({ type: 'asset', fileName: `examples/${name}.${extension}`, source });
        emit('zip', api.makeZip(files));
        emit('png', await thumbnail(api, name, files));
        const setting = (key: string) => api.readSettings(files).get(key)?.value ?? '';
        const [title, description] = [setting('title'), setting('description')];
        examples.push({ name, title, description, console: await api.consoleOf(files) });
      }
      return `export default ${JSON.stringify(examples)};`;
    },
  };
}
