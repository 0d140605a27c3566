import { make } from '../engine/dom.ts';

/** The parts of an embed that are there before it loads. */
export function makeFrame() {
  const message = make('p', { className: 'message', role: 'status' });
  const screen = make('div', { className: 'screen' }, message);
  const bar = make('div', { className: 'bar' });
  return { box: make('div', { className: 'box' }, screen, bar), screen, message, bar };
}

export type Frame = ReturnType<typeof makeFrame>;
