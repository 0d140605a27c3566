import { type Binding, bindings } from '../../engine/pad.ts';
import { consoleName, player } from '../state/workspace.ts';

// Each group is laid out as a diamond: top, left, right, bottom.
const DIRECTIONS = { up: '↑', left: '←', right: '→', down: '↓' };
const SHAPES = { triangle: '△', square: '□', circle: '○', cross: '✕' };
const CAMERA = { 'c-up': 'C↑', 'c-left': 'C←', 'c-right': 'C→', 'c-down': 'C↓' };
const SYMBOLS: Record<string, string> = { ...DIRECTIONS, ...SHAPES, ...CAMERA };

function PadButton({ binding: { button, key } }: { binding: Binding }) {
  const { pad } = player;
  const keyName = key.replace(/^(Key|Digit)/, '');
  // Its name starts with what it shows, so that it can be pressed by voice.
  const face = SYMBOLS[button] ?? button;
  const holdByKey = (event: KeyboardEvent) => {
    if (event.key !== ' ' && event.key !== 'Enter') return;
    if (event.type === 'keydown') pad.press(button);
    else pad.release(button);
  };
  return (
    <button
      type="button"
      aria-label={`${face} ${keyName} (${button} button)`}
      aria-pressed={pad.held.value.has(button)}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        pad.press(button);
      }}
      onLostPointerCapture={() => pad.release(button)}
      onKeyDown={holdByKey}
      onKeyUp={holdByKey}
      onContextMenu={(event) => event.preventDefault()}
    >
      <b>{face}</b> {!key.startsWith('Arrow') && <kbd>{keyName}</kbd>}
    </button>
  );
}

export function TouchPad() {
  const all = bindings[consoleName.value ?? 'ps2'];
  const group = (className: string, members: Binding[]) =>
    members.length > 0 && (
      <div class={className}>
        {members.map((binding) => (
          <PadButton key={binding.button} binding={binding} />
        ))}
      </div>
    );
  const named = (symbols: object) =>
    Object.keys(symbols).flatMap((name) => all.filter(({ button }) => button === name));
  return (
    <>
      <div class="pad">
        {group('diamond', named(DIRECTIONS))}
        {group(
          'others',
          all.filter(({ button }) => !SYMBOLS[button]),
        )}
        {group('diamond', named({ ...SHAPES, ...CAMERA }))}
      </div>
      <p class="hint centred">Keys steer the pad whenever you are not typing. Gamepads work too.</p>
    </>
  );
}
