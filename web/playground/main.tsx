import '../styles/playground.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { WHOLE_PICTURE } from '../screen/painter.ts';
import { App } from './App.tsx';
import { bringIn, droppedFiles, dropTarget } from './state/incoming.ts';
import { attempt } from './state/notices.ts';
import { theme } from './state/preferences.ts';
import { followAddress, openingFault } from './state/routes.ts';
import { panel, pickedPixel, region } from './state/view.ts';
import { consoleName, opened, openedLesson, openedView, player, title } from './state/workspace.ts';

const OPENING_PATIENCE_MILLISECONDS = 400;
const OFFLINE_DELAY_MILLISECONDS = 2000;

/** Keys are the pad's unless the focused control has a use for them. */
function isFreeKey({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return true;
  if (target.closest('input, select, textarea, .cm-editor, dialog, [popover]')) return false;
  if (key === 'Enter') return !target.closest('a, button, summary');
  return !key.startsWith('Arrow') || !target.closest('.panel') || target.closest('.pad') !== null;
}

function acceptDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;
  const showTarget = (isOver: boolean) => document.body.classList.toggle('dropping', isOver);
  addEventListener('dragover', (event) => {
    if (showTarget(hasFiles(event))) event.preventDefault();
  });
  addEventListener('dragleave', () => showTarget(false));
  const drop = (event: DragEvent) => {
    const { dataTransfer } = event;
    if (!dataTransfer || !hasFiles(event)) return;
    // Before the editor, which would paste the file's text.
    event.preventDefault();
    event.stopPropagation();
    showTarget(false);
    attempt(async () => (dropTarget.value ?? bringIn)(await droppedFiles(dataTransfer)));
  };
  addEventListener('drop', drop, { capture: true });
}

/** The page is drawn once, while the worker builds, and not first without its sketch. */
function drawWhenOpened(): void {
  const stop = effect(() => {
    const isKnown = opened.value || openingFault.value;
    const timer = setTimeout(draw, isKnown ? 0 : OPENING_PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  });
  function draw(): void {
    stop();
    render(<App />, document.body.appendChild(document.createElement('div')));
  }
}

followAddress();
drawWhenOpened();
acceptDrops();
player.pad.listen(document.body, () => consoleName.value, isFreeKey);
addEventListener('blur', () => player.pad.releaseAll());

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.title = opened.value ? `${title.value} · Microcade` : 'Microcade';
});
effect(() => {
  pickedPixel.value = openedView.value.pixel;
  region.value = WHOLE_PICTURE;
  if (openedView.value.pixel) panel.value = 'pixel';
  else if (openedLesson.value) panel.value = 'lesson';
  else if (/lesson|step/.test(panel.peek())) panel.value = 'about';
});

// Storing the site for offline use can wait until the first picture is up.
setTimeout(
  () => navigator.serviceWorker?.register('sw.js').catch(() => {}),
  OFFLINE_DELAY_MILLISECONDS,
);
