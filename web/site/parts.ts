// What the site's plugins share.
import fs from 'node:fs';
import path from 'node:path';
import type { FileBytes } from 'microcade';
import type { Plugin } from 'vite';

export function readFolder(folder: string): FileBytes {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, name))]),
  );
}

type Emit = (fileName: string, source: string | Uint8Array) => void;

/** The module `virtual:NAME`, whose default export is what `make` returns. */
export function virtualModule(name: string, make: (emit: Emit) => Promise<unknown>): Plugin {
  const module = `virtual:${name}`;
  return {
    name,
    resolveId: (id) => (id === module ? `\0${module}` : undefined),
    async load(id) {
      if (id !== `\0${module}`) return undefined;
      const value = await make((fileName, source) =>
        this.emitFile({ type: 'asset', fileName, source }),
      );
      return `export default ${JSON.stringify(value)};`;
    },
  };
}
