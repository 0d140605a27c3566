// One sketch being played. It lives in the worker.
import { transfer } from 'comlink';
import {
  type BuildOptions,
  build,
  type ConsoleName,
  type Debugger,
  type Diagnostic,
  type Files,
  type Machine,
  type Move,
  messageOf,
  type Picture,
  type Program,
  resetCore,
  SketchError,
} from 'microcade';
import { Printout } from './printout.ts';

export interface BuildReport {
  ok: boolean;
  console?: ConsoleName;
  buttons: readonly string[];
  frameRate?: number;
  memories?: Record<string, number>;
  diagnostics: readonly Diagnostic[];
  output: string;
}

export interface FrameReport {
  frame: number;
  failed: boolean;
  /** The step at which the debugger stands, if that is inside the frame. */
  cursor?: number;
  /** Only of a frame that finished, so that the last good picture stays. */
  picture?: Picture;
  diagnostics: readonly Diagnostic[];
  /** All that has been printed, if that has changed. */
  output?: string;
}

export type Stops = Parameters<Debugger['setStops']>[0];

export type Questions = Pick<
  Debugger,
  | 'absences'
  | 'commands'
  | 'geometry'
  | 'inspect'
  | 'inspectors'
  | 'linePixels'
  | 'listing'
  | 'memoryRows'
  | 'moment'
  | 'symbols'
  | 'partialPicture'
  | 'pick'
  | 'profile'
>;

/** A move of the debugger's cursor, or the step to put it at. */
export type Motion = { move: Move; backwards: boolean } | { step: number | undefined };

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
  #debugger?: Debugger;
  #printout = new Printout();
  /** The buttons held from each frame at which they changed. They outlast a rebuild. */
  #presses: { frame: number; buttons: readonly string[] }[] = [];
  #stops: Stops = [];

  constructor(readonly isDebuggable: boolean) {}

  /** Builds and goes towards a frame, so that the picture does not wait for a busy page to ask. */
  async load(files: Files, options: BuildOptions, frame: number, heedsStops: boolean) {
    const build = await this.#build(files, options);
    const start = build.ok ? this.seek(frame, heedsStops) : undefined;
    return transfer({ build, start }, start?.picture ? [start.picture.pixels.buffer] : []);
  }

  /** Runs on with these buttons held. `spare` is the buffer of a picture that has been shown. */
  play(frames: number, buttons: readonly string[], spare?: ArrayBuffer): FrameReport {
    return this.#report(spare, (machine) => {
      this.#press(machine.frame, buttons);
      this.#runTowards(machine, machine.frame + frames);
    });
  }

  /** Goes towards a frame for one slice of time. The report says how far it came. */
  seek(frame: number, heedsStops = false): FrameReport {
    return this.#report(undefined, (machine) => {
      this.#printout.cutAfter(frame);
      this.#debugger?.seek(frame, 0);
      if (!heedsStops) this.#debugger?.setStops([]);
      this.#runTowards(frame < machine.frame ? this.#powerOn() : machine, frame);
      this.#debugger?.setStops(this.#stops);
    });
  }

  setStops(stops: Stops): void {
    this.#stops = stops;
    this.#debugger?.setStops(stops);
  }

  move(motion: Motion): FrameReport & { arrived: boolean } {
    let arrived = true;
    const report = this.#report(undefined, (machine) => {
      if (!this.#debugger) return;
      if ('step' in motion) this.#debugger.cursor = motion.step;
      else arrived = this.#debugger.step(motion.move, motion);
      this.#printout.cutAfter(machine.frame);
      this.#printout.add(machine.frame, machine.takeOutput());
    });
    return Object.assign(report, { arrived });
  }

  ask(question: keyof Questions, args: unknown[]): unknown {
    const machine = this.#debugger;
    return machine && Reflect.apply(machine[question], machine, args);
  }

  symbol(name: string): ReturnType<Program['symbol']> {
    return this.#program?.symbol(name);
  }

  dispose(): void {
    this.#machine?.dispose();
    this.#program?.dispose();
    this.#machine = this.#debugger = this.#program = undefined;
  }

  /** A sketch with errors leaves the last good one running. */
  async #build(files: Files, options: BuildOptions): Promise<BuildReport> {
    try {
      const program = await build(files, options);
      if (program.ok) {
        if (program.console !== this.#program?.console) this.#presses = [];
        this.#program?.dispose();
        this.#program = program;
        this.#powerOn();
      } else {
        program.dispose();
      }
      const { ok, console, diagnostics, output } = program;
      const { buttons = [], frameRate, memories } = this.#machine ?? {};
      return { ok, console, buttons, frameRate, memories, diagnostics, output };
    } catch (error) {
      return { ok: false, buttons: [], diagnostics: [this.#abandon(error)], output: '' };
    }
  }

  #powerOn(): Machine {
    if (!this.#program) throw new Error('there is no program');
    this.#machine?.dispose();
    this.#debugger = this.isDebuggable ? this.#program.debug() : undefined;
    this.#debugger?.setStops(this.#stops);
    this.#machine = this.#debugger ?? this.#program.start({ origins: false });
    this.#printout = new Printout();
    this.#printout.add(0, this.#program.output);
    return this.#machine;
  }

  /** Playing on from an earlier frame replaces what was pressed after it. */
  #press(frame: number, buttons: readonly string[]): void {
    while ((this.#presses.at(-1)?.frame ?? -1) >= frame) this.#presses.pop();
    const held = this.#presses.at(-1)?.buttons ?? [];
    if (buttons.join() !== held.join()) this.#presses.push({ frame, buttons });
  }

  #runTowards(machine: Machine, frame: number): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    for (let next = machine.frame; next < frame && performance.now() < deadline; next++) {
      const buttons = this.#presses.findLast((press) => press.frame <= next)?.buttons ?? [];
      machine.setPad(buttons.filter((name) => machine.buttons.includes(name)));
      const finished = machine.run();
      this.#printout.add(next + 1, machine.takeOutput());
      if (!finished || this.#debugger?.cursor !== undefined) return;
    }
  }

  #report(spare: ArrayBuffer | undefined, run: (machine: Machine) => void): FrameReport {
    const nothing = { frame: 0, failed: true, diagnostics: [] };
    if (!this.#machine) return nothing;
    try {
      run(this.#machine);
      const { frame, diagnostics } = this.#machine;
      const failed = diagnostics.some(({ severity }) => severity === 'error');
      const picture = failed ? undefined : this.#machine.picture(spare);
      const [cursor, output] = [this.#debugger?.cursor, this.#printout.takeIfChanged()];
      const report = { frame, failed, cursor, picture, diagnostics, output };
      return transfer(report, picture ? [picture.pixels.buffer] : []);
    } catch (error) {
      return { ...nothing, diagnostics: [this.#abandon(error)] };
    }
  }

  #abandon(error: unknown): Diagnostic {
    this.#machine = this.#debugger = this.#program = undefined;
    return crashed(error);
  }
}
