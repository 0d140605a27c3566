const CHARACTER_LIMIT = 100_000;

/** The end of what a sketch has printed, frame by frame, so that going back can take it back. */
export class Printout {
  #pieces: { frame: number; text: string }[] = [];
  #lastFrame = -1;
  #length = 0;
  #isNews = true;

  /** A frame that runs a second time is heard only once. */
  add(frame: number, text: string): void {
    if (frame <= this.#lastFrame) return;
    this.#lastFrame = frame;
    if (!text) return;
    this.#pieces.push({ frame, text: text.slice(-CHARACTER_LIMIT) });
    this.#length += Math.min(text.length, CHARACTER_LIMIT);
    for (
      let [first] = this.#pieces;
      first && this.#length > CHARACTER_LIMIT;
      [first] = this.#pieces
    ) {
      const cut = Math.min(first.text.length, this.#length - CHARACTER_LIMIT);
      first.text = first.text.slice(cut);
      this.#length -= cut;
      if (!first.text) this.#pieces.shift();
    }
    this.#isNews = true;
  }

  cutAfter(frame: number): void {
    if (frame >= this.#lastFrame) return;
    this.#pieces = this.#pieces.filter((piece) => piece.frame <= frame);
    this.#length = this.#pieces.reduce((sum, { text }) => sum + text.length, 0);
    this.#lastFrame = frame;
    this.#isNews = true;
  }

  /** All of the text, if it has changed since the last call. */
  takeIfChanged(): string | undefined {
    if (!this.#isNews) return undefined;
    this.#isNews = false;
    return this.#pieces.map(({ text }) => text).join('');
  }
}
