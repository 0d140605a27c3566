// Plays a sketch at the console's speed: the page's half of a Session.
import { batch, computed, effect, signal } from '@preact/signals-core';
import { type Remote, releaseProxy, transfer } from 'comlink';
import {
  type BuildOptions,
  type Diagnostic,
  type Files,
  messageOf,
  type Picture,
  SketchError,
} from 'microcade';
import { Pad } from './pad.ts';
import { services } from './services.ts';
import type { BuildReport, FrameReport, Motion, Questions, Session, Stops } from './session.ts';

// A machine that cannot keep up slows down, and does not run ever longer batches.
const MOST_FRAMES_OWED = 3;

export class Player {
  readonly pad = new Pad();
  /** The latest build, and the latest that worked, which is the one on the screen. */
  readonly build = signal<BuildReport | undefined>(undefined);
  readonly goodBuild = signal<BuildReport | undefined>(undefined);
  readonly picture = signal<Picture | undefined>(undefined);
  readonly frame = signal(0);
  /** The last frame that has been shown since the build. */
  readonly furthestFrame = signal(0);
  /** The step at which the debugger stands, if that is inside the frame. */
  readonly cursor = signal<number | undefined>(undefined);
  /** Counts the times that the machine has moved. */
  readonly changes = signal(0);
  readonly playing = signal(true);
  /** Out of sight: it does not run, whatever `playing` says. */
  readonly hidden = signal(false);
  readonly failed = signal(false);
  readonly output = signal('');
  readonly #runDiagnostics = signal<readonly Diagnostic[]>([]);
  /** After a failed build, the lines of the machine that still runs would be stale. */
  readonly diagnostics = computed(() => [
    ...(this.build.value?.diagnostics ?? []),
    ...(this.build.value?.ok ? this.#runDiagnostics.value : []),
  ]);

  readonly #session: Promise<Remote<Session>>;
  readonly #stopPacing: () => void;
  #files?: Files;
  #options: BuildOptions = { settings: {} };
  #filesToLoad?: Files;
  #frameToSeek?: number;
  /** Of the next load. */
  #heedsStops = false;
  #framesOwed = 0;
  #spare?: ArrayBuffer;
  #work?: Promise<void>;

  constructor({ debuggable }: { debuggable: boolean }) {
    this.#session = services().then((worker) => worker.openSession(debuggable));
    this.#stopPacing = effect(() => {
      const runs = this.playing.value && !this.hidden.value && !this.failed.value;
      return runs && this.goodBuild.value ? this.#pace(this.goodBuild.value.frameRate) : undefined;
    });
  }

  /** The frame that is shown, or that it is on its way to. */
  get presentFrame(): number {
    return this.#frameToSeek ?? this.frame.peek();
  }

  /** Builds, then shows `frame`: by default the first, or the present one while paused. */
  load(files: Files, frame?: number): Promise<void> {
    this.#files = this.#filesToLoad = files;
    return this.seek(frame ?? (this.playing.peek() ? 1 : this.presentFrame));
  }

  seek(frame: number): Promise<void> {
    this.#frameToSeek = Math.max(1, frame);
    this.#heedsStops = false;
    return this.#settle();
  }

  /** It stops at a breakpoint in what runs only at the start. */
  restart(): Promise<void> {
    const work = this.#files ? this.load(this.#files, 1) : Promise.resolve();
    this.#heedsStops = true;
    return work;
  }

  togglePlaying(): void {
    this.playing.value = !this.playing.value;
  }

  /** Runs one frame with the pad as it is held. */
  step(): Promise<void> {
    this.#framesOwed = 1;
    return this.#settle();
  }

  /** Builds again at the present frame, if these are news. */
  setBuildOptions(options: BuildOptions): void {
    if (JSON.stringify(options) === JSON.stringify(this.#options)) return;
    this.#options = options;
    if (this.#files) this.load(this.#files, this.presentFrame);
  }

  setStops(stops: Stops): void {
    this.#session.then((session) => session.setStops(stops)).catch(() => {});
  }

  /** Pauses, and moves the debugger's cursor. False if there was nowhere to go. */
  async move(motion: Motion): Promise<boolean> {
    this.playing.value = false;
    const report = await (await this.#idleSession()).move(motion);
    this.#show(report);
    return report.arrived;
  }

  /** Puts a question to the debugger. */
  async ask<Name extends keyof Questions>(name: Name, ...args: Parameters<Questions[Name]>) {
    const answer = await (await this.#idleSession()).ask(name, args);
    if (answer === undefined) throw new Error('nothing is running');
    return answer as ReturnType<Questions[Name]>;
  }

  async symbol(name: string) {
    return (await this.#idleSession()).symbol(name);
  }

  /** Forgets the last good build, so that another sketch is never shown with this one's picture. */
  clear(): void {
    batch(() => {
      this.build.value = this.goodBuild.value = this.picture.value = undefined;
      this.frame.value = 0;
      this.cursor.value = undefined;
      this.output.value = '';
    });
  }

  /** Frees the machine and keeps the picture. `load` brings it back. */
  async release(): Promise<void> {
    await this.#work;
    if (this.hidden.peek()) await (await this.#session).dispose();
  }

  async dispose(): Promise<void> {
    this.#stopPacing();
    this.#filesToLoad = this.#frameToSeek = undefined;
    await this.#work;
    const session = await this.#session;
    await session.dispose();
    session[releaseProxy]();
  }

  /** While it plays it is never idle for long, so then any moment will do. */
  async #idleSession(): Promise<Remote<Session>> {
    if (this.#frameToSeek !== undefined || !this.playing.peek()) await this.#work;
    return this.#session;
  }

  /** Counts frames by the clock, whatever the screen's own rate. Returns how to stop. */
  #pace(frameRate = 60): () => void {
    let before: number | undefined;
    let part = 0.5;
    const tick = (now: number) => {
      part += ((now - (before ?? now)) * frameRate) / 1000;
      before = now;
      this.#framesOwed = Math.min(this.#framesOwed + Math.floor(part), MOST_FRAMES_OWED);
      part %= 1;
      if (this.#framesOwed) this.#settle();
      request = requestAnimationFrame(tick);
    };
    let request = requestAnimationFrame(tick);
    return () => {
      cancelAnimationFrame(request);
      this.#framesOwed = 0;
    };
  }

  /** One request is under way at a time, so edits made meanwhile fold into one build. */
  #settle(): Promise<void> {
    this.#work ??= this.#session
      .then(async (session) => {
        for (let job = this.#nextJob(session); job; job = this.#nextJob(session)) await job;
        this.#work = undefined;
      })
      .catch((error) => {
        this.#work = undefined;
        const diagnostics = [new SketchError(messageOf(error)).diagnostic];
        this.build.value = { ok: false, buttons: [], diagnostics, output: '' };
        this.failed.value = true;
      });
    return this.#work;
  }

  #nextJob(session: Remote<Session>): Promise<void> | undefined {
    if (this.#filesToLoad) return this.#load(session, this.#filesToLoad);
    if (this.#frameToSeek !== undefined) return this.#seek(session, this.#frameToSeek);
    return this.#framesOwed ? this.#play(session) : undefined;
  }

  async #load(session: Remote<Session>, files: Files): Promise<void> {
    this.#filesToLoad = undefined;
    const frame = this.#frameToSeek ?? 1;
    const { build: report, start } = await session.load(
      files,
      this.#options,
      frame,
      this.#heedsStops,
    );
    // A newer edit is waiting, so this one's errors are out of date already.
    if (this.#filesToLoad && !report.ok) return;
    batch(() => {
      this.build.value = report;
      if (!report.ok) this.#frameToSeek = undefined;
      if (!report.ok && report.output) this.output.value = report.output;
      if (!report.ok) return;
      this.goodBuild.value = report;
      this.failed.value = false;
      this.furthestFrame.value = 0;
      this.#runDiagnostics.value = [];
    });
    // While a number is dragged there is always a newer edit, and each must still be seen.
    if (start) this.#showSought(start, frame);
  }

  async #seek(session: Remote<Session>, frame: number): Promise<void> {
    this.#showSought(await session.seek(frame), frame);
  }

  #showSought(report: FrameReport, frame: number): void {
    const arrived = report.frame === frame || report.failed || report.cursor !== undefined;
    if (arrived && frame === this.#frameToSeek && !this.#filesToLoad) this.#frameToSeek = undefined;
    this.#framesOwed = 0;
    this.#show(arrived ? report : { ...report, picture: undefined });
  }

  async #play(session: Remote<Session>): Promise<void> {
    const [frames, spare, console] = [
      this.#framesOwed,
      this.#spare,
      this.goodBuild.peek()?.console,
    ];
    this.#framesOwed = 0;
    this.#spare = undefined;
    if (!console) return;
    this.#show(
      await session.play(frames, this.pad.read(console), spare && transfer(spare, [spare])),
    );
  }

  #show({ frame, failed, cursor, picture, diagnostics, output }: FrameReport): void {
    if (!this.goodBuild.peek()) return;
    batch(() => {
      this.frame.value = frame;
      this.failed.value = failed;
      this.furthestFrame.value = Math.max(frame, this.furthestFrame.peek());
      this.cursor.value = cursor;
      if (cursor !== undefined) this.playing.value = false;
      if (picture || failed) this.changes.value = this.changes.peek() + 1;
      this.output.value = output ?? this.output.peek();
      if (failed || diagnostics.length !== this.#runDiagnostics.peek().length) {
        this.#runDiagnostics.value = diagnostics;
      }
      if (!picture) return;
      this.#spare = this.picture.peek()?.pixels.buffer;
      this.picture.value = picture;
    });
  }
}
