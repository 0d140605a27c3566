import type { Plugin } from 'vite';
import { readFolder } from './parts.ts';

/** Copies the example article into the site as it is, as any tutorial would be hosted. */
export function article(folder: string): Plugin {
  return {
    name: 'article',
    generateBundle() {
      for (const [name, source] of Object.entries(readFolder(folder))) {
        this.emitFile({ type: 'asset', fileName: `article/${name}`, source });
      }
    },
  };
}
