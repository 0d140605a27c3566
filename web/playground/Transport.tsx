import { computed } from '@preact/signals';
import {
  Maximize,
  Pause,
  Play,
  RotateCcw,
  StepBack,
  StepForward,
  Tv,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import { Button } from './parts/Button.tsx';
import { attempt } from './state/notices.ts';
import { crt } from './state/preferences.ts';
import { region, zoom } from './state/view.ts';
import { player } from './state/workspace.ts';

// Nobody can read 60 numbers a second, and each costs the page a layout.
const COUNTING_STEP = 10;
const shownFrame = computed(() => {
  const frame = player.frame.value;
  const isRunning = player.playing.value && !player.failed.value;
  return isRunning ? Math.max(frame - (frame % COUNTING_STEP), Math.min(frame, 1)) : frame;
});

function step(): void {
  player.playing.value = false;
  player.step();
}

function seek(frame: number): void {
  player.playing.value = false;
  player.seek(frame);
}

/** On its own, so that a new frame redraws nothing else. While it plays, it stands at its end. */
function Timeline() {
  const [frame, last] = player.playing.value
    ? [2, 2]
    : [player.frame.value, player.furthestFrame.value];
  return (
    <input
      type="range"
      aria-label="Timeline"
      min={1}
      max={last}
      value={frame}
      onPointerDown={() => seek(player.frame.value)}
      onKeyDown={({ key }) => key !== 'Tab' && player.playing.value && seek(player.frame.value)}
      onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
    />
  );
}

function toggleCrt(): void {
  crt.value = !crt.value;
}

async function fillScreen(): Promise<void> {
  await document.querySelector('.stage')?.requestFullscreen();
  document.querySelector<HTMLElement>('.stage canvas')?.focus();
}

export function Transport() {
  const playing = player.playing.value;
  return (
    <div class="transport">
      <Button
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        look="quiet"
        onClick={() => player.togglePlaying()}
      />
      <Button icon={RotateCcw} label="Restart" look="quiet" onClick={() => player.restart()} />
      <Button
        icon={StepBack}
        label="Frame back"
        look="quiet"
        onClick={() => seek(player.presentFrame - Number(!player.failed.value))}
      />
      <Button icon={StepForward} label="Next frame" look="quiet" onClick={step} />
      <span class="frame-count">
        Frame <b data-testid="frame">{shownFrame}</b>
      </span>
      <Timeline />
      <Button
        icon={ZoomOut}
        label="Zoom out"
        look="quiet"
        disabled={region.value.size === 1}
        onClick={() => zoom(0.5)}
      />
      <Button icon={ZoomIn} label="Zoom in" look="quiet" onClick={() => zoom(2)} />
      <Button
        icon={Tv}
        label="CRT look"
        look="quiet"
        aria-pressed={crt.value}
        onClick={toggleCrt}
      />
      {document.fullscreenEnabled && (
        <Button
          icon={Maximize}
          label="Full screen"
          look="quiet"
          onClick={() => attempt(fillScreen)}
        />
      )}
    </div>
  );
}
