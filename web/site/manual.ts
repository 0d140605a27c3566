// A Vite plugin that turns docs/*.md into pages of the site.
import path from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';
import { readFolder } from './parts.ts';

interface Page {
  address: string;
  title: string;
  body: string;
}

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === 'link') token.href = token.href.replace(/^([\w-]+)\.md/, '$1.html');
  },
});

function pageOf(name: string, text: string): Page {
  const body = markdown
    .parse(text, { async: false })
    // What scrolls sideways must be reachable by keyboard.
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const title = /<h1.*?>(.*)<\/h1>/.exec(body)?.[1] ?? name;
  return { address: name.replace(/\.md$/, '.html'), title, body };
}

function htmlOf(page: Page, pages: Page[], head: string): string {
  const links = pages.map(({ address, title }) => {
    const current = address === page.address ? ' aria-current="page"' : '';
    return `<a href="${address}"${current}>${title}</a>`;
  });
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">${head}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} · Microcade</title></head>
<body><nav aria-label="Manual"><a class="home" href="../">Microcade</a>${links.join('')}</nav>
<main class="prose">${page.body}</main></body></html>`;
}

/** The pages come in the order of the README's table. */
export function manual(root: string, readme: string, policy: string): Plugin {
  return {
    name: 'manual',
    generateBundle(_, bundle) {
      const emit = (name: string, source: string | Uint8Array) =>
        this.emitFile({ type: 'asset', fileName: `docs/${name}`, source });
      const asset = (pattern: RegExp) => Object.keys(bundle).find((name) => pattern.test(name));
      const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="../${asset(/logo.*\.svg$/)}">
<link rel="stylesheet" href="../${asset(/manual.*\.css$/)}">`;

      const pages: Page[] = [];
      const files = Object.entries(readFolder(path.join(root, 'docs')));
      const rank = (name: string) => readme.lastIndexOf(`(docs/${name})`) >>> 0;
      for (const [name, bytes] of files.sort(([a], [b]) => rank(a) - rank(b))) {
        if (name.endsWith('.md')) pages.push(pageOf(name, new TextDecoder().decode(bytes)));
        else emit(name, bytes);
      }
      for (const page of pages) emit(page.address, htmlOf(page, pages, head));
    },
  };
}
