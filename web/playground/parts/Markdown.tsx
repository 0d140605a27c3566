// Markdown from anyone, as elements. No text is ever parsed as HTML, and nothing is fetched.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Files } from 'microcade';
import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';
import { FileImage } from './FileImage.tsx';

// Some inputs take the parser more than linear time.
const LENGTH_LIMIT = 30_000;

export interface MarkdownProps {
  text: string;
  /** Where its pictures come from. */
  files: Files;
  /** Shows a fenced block in another way, such as a live figure. */
  renderBlock?(block: Tokens.Code): ComponentChildren;
}

function table({ header, rows }: Tokens.Table, props: MarkdownProps) {
  const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]) =>
    h('tr', null, ...cells.map(({ tokens }) => h(tag, null, render(tokens, props))));
  return h(
    'table',
    { tabIndex: 0 },
    h('thead', null, row('th', header)),
    h('tbody', null, ...rows.map((cells) => row('td', cells))),
  );
}

function element(token: MarkedToken, props: MarkdownProps): ComponentChildren {
  const inner = 'tokens' in token && token.tokens ? render(token.tokens, props) : undefined;
  switch (token.type) {
    case 'heading':
      // The page has the one <h1>.
      return h(`h${Math.min(token.depth + 1, 6)}`, null, inner);
    case 'paragraph':
      return <p>{inner}</p>;
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
    case 'br':
    case 'hr':
      return h(token.type, null, inner);
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return props.renderBlock?.(token) ?? h('pre', { tabIndex: 0 }, <code>{token.text}</code>);
    case 'list':
      return h(token.ordered ? 'ol' : 'ul', null, render(token.items, props));
    case 'list_item':
      return <li>{inner}</li>;
    case 'table':
      return table(token, props);
    case 'link': {
      const isSafe = /^(https?:\/\/|docs\/[\w-]+\.html)/i.test(token.href);
      return isSafe
        ? h('a', { href: token.href, target: '_blank', rel: 'noreferrer' }, inner)
        : inner;
    }
    case 'image': {
      const content = Object.hasOwn(props.files, token.href) && props.files[token.href];
      return content ? (
        <FileImage name={token.href} content={content} alt={token.text} />
      ) : (
        token.text
      );
    }
    case 'space':
    case 'def':
      return null;
    default:
      return inner ?? ('text' in token ? token.text : token.raw);
  }
}

function render(tokens: Token[], props: MarkdownProps): ComponentChildren[] {
  return tokens.map((token) => element(token as MarkedToken, props));
}

function parse(text: string): Token[] {
  const asItIs: Token[] = [{ type: 'code', raw: text, text }];
  try {
    return text.length > LENGTH_LIMIT ? asItIs : Lexer.lex(text);
  } catch {
    return asItIs;
  }
}

export function Markdown(props: MarkdownProps) {
  const tokens = useMemo(() => parse(props.text), [props.text]);
  return <div class="prose">{render(tokens, props)}</div>;
}
