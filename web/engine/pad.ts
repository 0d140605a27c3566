// The pad, from the keyboard, a gamepad and buttons on the screen.
import { signal } from '@preact/signals-core';
import type { ConsoleName } from 'microcade';

export interface Binding {
  button: string;
  /** KeyboardEvent.code, which goes by the key's place. */
  key: string;
  /** The index in the Gamepad API's standard layout. */
  gamepad?: number;
}

const bind = (button: string, key: string, gamepad?: number): Binding => ({ button, key, gamepad });

const everywhere = [
  bind('up', 'ArrowUp', 12),
  bind('down', 'ArrowDown', 13),
  bind('left', 'ArrowLeft', 14),
  bind('right', 'ArrowRight', 15),
  bind('start', 'Enter', 9),
];

export const bindings: Record<ConsoleName, Binding[]> = {
  ps2: [
    ...everywhere,
    bind('select', 'Backspace', 8),
    bind('square', 'KeyZ', 2),
    bind('cross', 'KeyX', 0),
    bind('circle', 'KeyC', 1),
    bind('triangle', 'KeyV', 3),
    bind('l1', 'KeyQ', 4),
    bind('r1', 'KeyW', 5),
    bind('l2', 'Digit1', 6),
    bind('r2', 'Digit2', 7),
    bind('l3', 'Digit3', 10),
    bind('r3', 'Digit4', 11),
  ],
  n64: [
    ...everywhere,
    bind('b', 'KeyZ', 2),
    bind('a', 'KeyX', 0),
    bind('z', 'KeyC', 6),
    bind('l', 'KeyQ', 4),
    bind('r', 'KeyW', 5),
    bind('c-up', 'KeyI', 3),
    bind('c-down', 'KeyK', 1),
    bind('c-left', 'KeyJ', 10),
    bind('c-right', 'KeyL', 11),
  ],
  md: [...everywhere, bind('a', 'KeyZ', 2), bind('b', 'KeyX', 0), bind('c', 'KeyC', 1)],
};

const STICK_DIRECTIONS = [
  ['left', 'right'],
  ['up', 'down'],
];

function gamepadButtons(console: ConsoleName): string[] {
  let gamepads: (Gamepad | null)[] = [];
  try {
    gamepads = navigator.getGamepads();
  } catch {
    // A frame may be denied gamepads, and a page without HTTPS may lack them.
  }
  return gamepads.flatMap((gamepad) => [
    ...bindings[console]
      .filter((binding) => gamepad?.buttons[binding.gamepad ?? -1]?.pressed)
      .map(({ button }) => button),
    ...STICK_DIRECTIONS.flatMap((names, axis) => {
      const tilt = gamepad?.axes[axis] ?? 0;
      return Math.abs(tilt) > 0.5 ? (names[Number(tilt > 0)] ?? []) : [];
    }),
  ]);
}

export class Pad {
  readonly held = signal<ReadonlySet<string>>(new Set());
  /** Of several embeds, only the one with the focus listens. */
  hearsGamepads = true;
  // A tap between two frames still counts for one.
  readonly #tapped = new Set<string>();

  press(button: string): void {
    this.#tapped.add(button);
    if (!this.held.peek().has(button)) this.held.value = new Set([...this.held.peek(), button]);
  }

  release(button: string): void {
    this.held.value = new Set([...this.held.peek()].filter((other) => other !== button));
  }

  /** The buttons for the next frame. */
  read(console: ConsoleName): string[] {
    const fromGamepads = this.hearsGamepads ? gamepadButtons(console) : [];
    const buttons = new Set([...this.held.peek(), ...this.#tapped, ...fromGamepads]);
    this.#tapped.clear();
    return [...buttons].sort();
  }

  /** Takes keys while `target` has the focus. `accepts` can leave some to other controls. */
  listen(
    target: HTMLElement,
    console: () => ConsoleName | undefined,
    accepts: (event: KeyboardEvent) => boolean = () => true,
  ): void {
    const buttonOf = ({ code }: KeyboardEvent) =>
      bindings[console() ?? 'ps2'].find(({ key }) => key === code)?.button;
    target.addEventListener('keydown', (event) => {
      const button = buttonOf(event);
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (!button || isShortcut || event.defaultPrevented || !accepts(event)) return;
      event.preventDefault();
      this.press(button);
    });
    target.addEventListener('keyup', (event) => {
      const button = buttonOf(event);
      if (button) this.release(button);
    });
    target.addEventListener('focusout', () => this.releaseAll());
  }

  releaseAll(): void {
    if (this.held.peek().size) this.held.value = new Set();
  }
}
