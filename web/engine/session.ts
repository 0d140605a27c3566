// One sketch being played. It lives in the worker.
import { transfer } from 'comlink';
import {
  build,
  type ConsoleName,
  type Diagnostic,
  type Files,
  type Machine,
  messageOf,
  type Picture,
  type Program,
  resetCore,
  SketchError,
} from 'microcade';

export interface BuildReport {
  ok: boolean;
  console?: ConsoleName;
  buttons: readonly string[];
  frameRate?: number;
  diagnostics: readonly Diagnostic[];
  output: string;
}

export interface FrameReport {
  frame: number;
  failed: boolean;
  /** Only of a frame that finished, so that the last good picture stays. */
  picture?: Picture;
  diagnostics: readonly Diagnostic[];
  output: string;
}

// Long work is done in slices, so that an edit or another embed gets its turn.
const SLICE_MILLISECONDS = 40;

/** A trap leaves the module's memory in doubt, so the next build takes a fresh one. */
function crashed(error: unknown): Diagnostic {
  resetCore();
  const advice = 'Your files are safe. Edit or restart to try again';
  return new SketchError(`Microcade's core stopped (${messageOf(error)}). ${advice}`).diagnostic;
}

export class Session {
  #program?: Program;
  #machine?: Machine;
  /** The buttons held, from each frame at which they changed. Seeking plays them again. */
  #presses = new Map<number, readonly string[]>();
  #held = '';

  constructor(readonly keepsOrigins: boolean) {}

  /** A sketch with errors leaves the last good one running. */
  async load(files: Files): Promise<BuildReport> {
    try {
      const program = await build(files);
      if (program.ok) {
        if (program.console !== this.#program?.console) this.#presses.clear();
        this.#program?.dispose();
        this.#program = program;
        this.#powerOn();
      } else {
        program.dispose();
      }
      const { ok, console, diagnostics, output } = program;
      const { buttons = [], frameRate } = this.#machine ?? {};
      return { ok, console, buttons, frameRate, diagnostics, output };
    } catch (error) {
      return { ok: false, buttons: [], diagnostics: [this.#abandon(error)], output: '' };
    }
  }

  /** Runs on with these buttons held. `spare` is the buffer of a picture that has been shown. */
  play(frames: number, buttons: readonly string[], spare?: ArrayBuffer): FrameReport {
    return this.#report(spare, (machine) => {
      this.#record(machine.frame, buttons);
      return this.#runTowards(machine, machine.frame + frames);
    });
  }

  /** Goes towards a frame for one slice of time. The report says how far it came. */
  seek(frame: number): FrameReport {
    return this.#report(undefined, (machine) =>
      this.#runTowards(frame < machine.frame ? this.#powerOn() : machine, frame),
    );
  }

  dispose(): void {
    this.#machine?.dispose();
    this.#program?.dispose();
    this.#machine = this.#program = undefined;
  }

  #powerOn(): Machine {
    this.#machine?.dispose();
    this.#machine = this.#program?.start({ origins: this.keepsOrigins });
    this.#held = 'unknown';
    if (!this.#machine) throw new Error('there is no program');
    return this.#machine;
  }

  /** Playing on from an earlier frame replaces what was pressed after it. */
  #record(frame: number, buttons: readonly string[]): void {
    if (buttons.join() === this.#held && !this.#presses.has(frame)) return;
    for (const at of this.#presses.keys()) if (at > frame) this.#presses.delete(at);
    this.#presses.set(frame, buttons);
    this.#held = buttons.join();
  }

  #runTowards(machine: Machine, frame: number): boolean {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    while (machine.frame < frame && performance.now() < deadline) {
      const buttons = this.#presses.get(machine.frame);
      if (buttons) machine.setPad(buttons.filter((name) => machine.buttons.includes(name)));
      if (!machine.run()) return false;
    }
    return true;
  }

  #report(spare: ArrayBuffer | undefined, run: (machine: Machine) => boolean): FrameReport {
    const nothing = { frame: 0, failed: true, diagnostics: [], output: '' };
    if (!this.#machine) return nothing;
    try {
      const failed = !run(this.#machine);
      const { frame, diagnostics } = this.#machine;
      const picture = failed ? undefined : this.#machine.picture(spare);
      const report = { frame, failed, picture, diagnostics, output: this.#machine.takeOutput() };
      return transfer(report, picture ? [picture.pixels.buffer] : []);
    } catch (error) {
      return { ...nothing, diagnostics: [this.#abandon(error)] };
    }
  }

  #abandon(error: unknown): Diagnostic {
    this.#machine = this.#program = undefined;
    return crashed(error);
  }
}
