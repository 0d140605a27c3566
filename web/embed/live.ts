// An embed that has come into view: its player, controls and events.
import { effect, signal, untracked } from '@preact/signals-core';
import { type Files, formatDiagnostic, type LinkView } from 'microcade';
import { make } from '../engine/dom.ts';
import { Player } from '../engine/player.ts';
import { services, startWorkerFromBlob, stopWorker } from '../engine/services.ts';
import { siteAddress } from '../engine/site.ts';
import { fetchSketch } from '../engine/sources.ts';
import { WHOLE_PICTURE } from '../screen/painter.ts';
import { showOn } from '../screen/screen.ts';
import { inlineFiles } from './inline.ts';
import type { Frame } from './parts.ts';

// Past this many out of view, the one unseen for longest gives up its machine's memory.
const RESTING_LIMIT = 1;

const living = new Set<Live>();
const resting = new Set<Live>();

startWorkerFromBlob();

export class Live {
  readonly player = new Player({ debuggable: false });
  readonly files = signal<Files>({});
  isOpen = false;
  readonly #undo: (() => void)[] = [];
  #isReleased = false;

  constructor(
    readonly host: HTMLElement,
    readonly frame: Frame,
  ) {
    living.add(this);
  }

  async open(kept?: Files): Promise<void> {
    const { host, player } = this;
    const source = host.getAttribute('src');
    const { files, frame }: { files: Files } & LinkView =
      (kept && { files: kept }) ??
      (source ? await fetchSketch(source) : { files: inlineFiles(host) });
    if (!living.has(this)) return;

    const firstFrame = Math.floor(Number(host.getAttribute('frame'))) || frame;
    const prefersStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
    player.playing.value = !(prefersStill || host.hasAttribute('paused') || frame !== undefined);
    this.files.value = files;
    this.isOpen = true;
    this.#addScreen();
    this.#addControls();
    this.#announceChanges();
    await Promise.all([player.load(files, firstFrame ?? 1), this.#addEditor()]);
  }

  setFile(name: string, content: string | Uint8Array): Promise<void> {
    this.files.value = { ...this.files.value, [name]: content };
    return this.#load();
  }

  seek(frame: number): Promise<void> {
    if (!Number.isInteger(frame) || frame < 0) throw new RangeError('A frame is a whole number');
    this.player.playing.value = false;
    return this.#isReleased ? this.#load(frame) : this.player.seek(frame);
  }

  async link(): Promise<string> {
    return (await services()).makeLink(this.files.value, siteAddress());
  }

  setInView(isInView: boolean): void {
    this.player.hidden.value = !isInView;
    resting.delete(this);
    if (isInView && this.#isReleased) this.#load();
    if (!isInView && !this.#isReleased) this.#rest();
  }

  dispose(): void {
    living.delete(this);
    resting.delete(this);
    for (const undo of this.#undo.splice(0)) undo();
    this.frame.message.textContent = '';
    this.player
      .dispose()
      .catch(() => {})
      .then(() => living.size || stopWorker());
  }

  #load(frame?: number): Promise<void> {
    this.#isReleased = false;
    if (this.player.hidden.value) this.#rest();
    return this.player.load(this.files.value, frame);
  }

  #rest(): void {
    resting.delete(this);
    const [oldest] = resting.add(this);
    if (!oldest?.isOpen || resting.size <= RESTING_LIMIT) return;
    resting.delete(oldest);
    oldest.#isReleased = true;
    oldest.player.release();
  }

  // A plain canvas, so that no number of embeds can use up the browser's WebGL contexts.
  #addScreen(): void {
    const { pad, picture, goodBuild, hidden } = this.player;
    const ariaLabel = `${this.host.getAttribute('label') ?? 'A running sketch'}. Keys steer its pad.`;
    const canvas = make('canvas', { tabIndex: 0, role: 'img', ariaLabel });
    pad.listen(canvas, () => goodBuild.value?.console);
    pad.hearsGamepads = false;
    canvas.onfocus = canvas.onblur = ({ type }) => {
      pad.hearsGamepads = type === 'focus';
    };
    this.frame.screen.prepend(canvas);
    this.#undo.push(
      showOn(canvas, picture, () => ({
        region: WHOLE_PICTURE,
        crt: false,
        isUnseen: hidden.value,
      })),
      () => canvas.remove(),
    );
  }

  #addControls(): void {
    const { player, frame } = this;
    const toggle = make('button', { onclick: () => player.togglePlaying() });
    const restart = make('button', { onclick: () => player.restart() }, 'Restart');
    const open = make('a', { target: '_blank', rel: 'noopener' }, 'Open in the playground');
    frame.bar.append(toggle, restart, open);
    // Packing takes a download of its own, so it waits until the reader reaches for the link.
    const isWanted = signal(false);
    open.onfocus = open.onpointerenter = () => {
      isWanted.value = true;
    };
    open.onclick = (event) => {
      if (open.hash) return;
      event.preventDefault();
      this.link().then((link) => window.open(link, '_blank', 'noopener'));
    };
    const showLink = async (files: Files) => {
      open.href = siteAddress();
      const link = isWanted.value && (await this.link().catch(() => undefined));
      if (link && files === this.files.value) open.href = link;
    };
    this.#undo.push(
      () => frame.bar.replaceChildren(),
      effect(() => {
        toggle.textContent = player.playing.value ? 'Pause' : 'Play';
      }),
      effect(() => {
        const error = player.diagnostics.value.find(({ severity }) => severity === 'error');
        frame.message.textContent = error ? formatDiagnostic(error) : '';
      }),
      effect(() => void showLink(this.files.value)),
    );
  }

  #announce(type: string, detail: unknown): void {
    // The listener is the page's, and what it reads must not become a cause of this effect.
    untracked(() => this.host.dispatchEvent(new CustomEvent(type, { detail })));
  }

  #announceChanges(): void {
    const { build, frame, diagnostics } = this.player;
    this.#undo.push(
      effect(() => {
        const report = build.value;
        if (report) this.#announce('build', { ok: report.ok, diagnostics: report.diagnostics });
      }),
      effect(() => {
        if (frame.value) this.#announce('frame', { frame: frame.value });
      }),
      effect(() => {
        if (this.player.failed.value) this.#announce('stop', { diagnostics: diagnostics.peek() });
      }),
    );
  }

  async #addEditor(): Promise<void> {
    if (!this.host.hasAttribute('editable')) return;
    const { mountEditor } = await import('./editing.ts');
    if (!living.has(this)) return;
    const onChange = (file: string, text: string) => {
      this.setFile(file, text);
      this.#announce('edit', { file, text });
    };
    this.#undo.push(mountEditor(this, onChange));
  }
}
