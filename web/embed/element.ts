// embed.js. It defines <microcade-sketch> and no more: the rest loads when one comes into view.
import type { Files } from 'microcade';
import styles from './embed.css?inline';
import type { Live } from './live.ts';
import { makeFrame } from './parts.ts';

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class SketchElement extends HTMLElement {
  static readonly observedAttributes = ['src', 'editable'];

  readonly #frame = makeFrame();
  readonly #sight = new IntersectionObserver((entries) =>
    this.#see(entries.at(-1)?.isIntersecting),
  );
  #starting?: Promise<Live>;
  #live?: Live;
  #isInView = false;
  /** Edits outlast being taken out of the page and put back. */
  #keptFiles?: Files;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#frame.box);
  }

  connectedCallback(): void {
    this.#sight.observe(this);
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    // A move within the page connects it again at once.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    this.#stop();
    if (name === 'src') this.#keptFiles = undefined;
    this.#see(this.#isInView && this.isConnected);
  }

  /** The frame that is shown; 0 before the first. */
  get frame(): number {
    return this.#live?.player.frame.value ?? 0;
  }

  get playing(): boolean {
    return this.#live?.player.playing.value ?? false;
  }

  /** The sketch, with any edits. */
  async getFiles(): Promise<Files> {
    return (await this.#start()).files.value;
  }

  /** Adds or replaces a file, and resolves when the result is shown. */
  async setFile(name: string, content: string | Uint8Array): Promise<void> {
    await (await this.#start()).setFile(name, content);
  }

  /** Pauses at a frame. */
  async seek(frame: number): Promise<void> {
    await (await this.#start()).seek(frame);
  }

  async play(): Promise<void> {
    (await this.#start()).player.playing.value = true;
  }

  async pause(): Promise<void> {
    (await this.#start()).player.playing.value = false;
  }

  async restart(): Promise<void> {
    await (await this.#start()).player.restart();
  }

  /** A link that opens the sketch, with any edits, in the playground. */
  async link(): Promise<string> {
    return (await this.#start()).link();
  }

  #see(isInView = false): void {
    this.#isInView = isInView;
    if (this.#live) this.#live.setInView(isInView);
    // The failure is shown in the embed.
    else if (isInView) this.#start().catch(() => {});
  }

  #start(): Promise<Live> {
    if (this.#starting) return this.#starting;
    const isWanted = () => this.#starting === starting;
    const starting: Promise<Live> = import('./live.ts').then(async ({ Live }) => {
      if (!isWanted())
        throw new DOMException('The embed has been changed or removed', 'AbortError');
      const live = new Live(this, this.#frame);
      this.#live = live;
      live.setInView(this.#isInView);
      await live.open(this.#keptFiles);
      return live;
    });
    this.#starting = starting;
    starting.catch((error: Error) => {
      if (!isWanted()) return;
      this.#stop();
      this.#frame.message.textContent = `This sketch could not be opened: ${error.message}`;
      this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
    });
    return starting;
  }

  #stop(): void {
    if (this.#live?.isOpen) this.#keptFiles = this.#live.files.value;
    this.#live?.dispose();
    this.#live = this.#starting = undefined;
  }
}

if (!customElements.get('microcade-sketch'))
  customElements.define('microcade-sketch', SketchElement);
