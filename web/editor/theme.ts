// The editor's look. The colours are those of styles/palette.css, which the page and embeds share.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (colour: string, percent: number) =>
  `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

const highlights = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--code-comment)' },
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--code-keyword)' },
  { tag: tags.number, color: 'var(--code-number)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.typeName, tags.propertyName], color: 'var(--code-type)' },
  { tag: [tags.labelName, tags.definition(tags.variableName)], color: 'var(--code-label)' },
  { tag: tags.meta, color: 'var(--code-directive)' },
  { tag: [tags.punctuation, tags.operator], color: 'var(--text-soft)' },
]);

const frame = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)', backgroundColor: 'var(--surface)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': {
    font: 'var(--code-size, 13px) / 1.6 var(--mono)',
    fontVariantLigatures: 'none',
  },
  '.cm-content': { padding: '10px 0' },
  '.cm-cursor': { borderLeft: '2px solid var(--accent)' },
  '.cm-gutters': { border: 'none', color: 'var(--text-faint)', backgroundColor: 'var(--surface)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '38px', padding: '0 10px 0 6px' },
  '.cm-activeLine': { backgroundColor: tint('text', 4) },
  '.cm-activeLineGutter': { color: 'var(--text)', backgroundColor: 'transparent' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground':
    { backgroundColor: tint('accent', 26) },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { backgroundColor: tint('accent', 16) },
  '.cm-searchMatch': { backgroundColor: tint('warning', 28) },
  '.cm-tooltip': {
    maxWidth: 'min(560px, 92vw)',
    overflow: 'hidden',
    border: '1px solid var(--line-strong)',
    borderRadius: '8px',
    backgroundColor: 'var(--raised)',
    boxShadow: 'var(--shadow)',
    font: '13px / 1.45 var(--sans)',
  },
  '.cm-tooltip-autocomplete': { overflow: 'visible' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '4px', fontFamily: 'var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px', borderRadius: '5px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': {
    color: 'var(--text)',
    backgroundColor: tint('accent', 22),
  },
  '.cm-completionDetail': { color: 'var(--text-soft)', fontStyle: 'normal' },
  '.cm-tooltip.cm-completionInfo': { width: 'max-content', padding: '0' },
  '.cm-help': { padding: '8px 12px', whiteSpace: 'pre-wrap' },
  '.cm-help code': {
    display: 'block',
    font: '12.5px / 1.5 var(--mono)',
    color: 'var(--code-keyword)',
  },
  '.cm-help b': { color: 'var(--text)', textDecoration: 'underline' },
  '.cm-help p': { margin: '4px 0 0' },
  '.cm-help small': { display: 'block', marginTop: '4px', color: 'var(--text-soft)' },
  '.cm-diagnostic': { padding: '8px 12px' },
  '.cm-diagnostic-error': { borderLeftColor: 'var(--error)' },
  '.cm-diagnostic-warning': { borderLeftColor: 'var(--warning)' },
  '.cm-problem::after': {
    content: 'attr(data-problem)',
    display: 'block',
    margin: '2px 12px 0 0',
    padding: '3px 10px',
    maxWidth: '72ch',
    borderLeft: '3px solid',
    borderRadius: '0 6px 6px 0',
    font: '12.5px / 1.45 var(--sans)',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
  '.cm-problem-error::after': { color: 'var(--error)', backgroundColor: tint('error', 9) },
  '.cm-problem-warning::after': { color: 'var(--warning)', backgroundColor: tint('warning', 9) },
  '.cm-panels': {
    color: 'var(--text)',
    backgroundColor: 'var(--raised)',
    borderColor: 'var(--line)',
  },
  '.cm-textfield, .cm-button': {
    border: '1px solid var(--line-strong)',
    borderRadius: '5px',
    background: 'var(--surface)',
    fontSize: '12px',
  },
  '.cm-swatch': {
    width: '12px',
    height: '12px',
    marginRight: '4px',
    padding: '0',
    border: '1px solid var(--line-strong)',
    borderRadius: '3px',
    verticalAlign: '-1px',
    cursor: 'pointer',
  },
  '.cm-swatch::-webkit-color-swatch-wrapper': { padding: '0' },
  '.cm-swatch::-webkit-color-swatch': { border: 'none' },
});

export const theme = [frame, syntaxHighlighting(highlights)];
