// The frame's geometry, seen from outside.
import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { type Orbit, orbitPainter } from '../../screen/orbit.ts';
import { sceneOf } from '../../screen/scene.ts';
import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';

const KEY_TURNS = {
  ArrowLeft: [-20, 0],
  ArrowRight: [20, 0],
  ArrowUp: [0, -20],
  ArrowDown: [0, 20],
};

export function ScenePanel() {
  const geometry = useAnswer(() => () => player.ask('geometry'));
  const scene = useMemo(() => geometry && sceneOf(geometry), [geometry]);
  const orbit = useSignal<Orbit>({ yaw: 0.7, pitch: 0.35, zoom: 1 });
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useSignal<ReturnType<typeof orbitPainter> | false>(undefined);
  useEffect(() => {
    const made = canvas.current ? orbitPainter(canvas.current) : undefined;
    painter.value = made ?? false;
    return made?.release;
  }, []);
  useEffect(() => {
    if (scene && painter.value) painter.value.paint(scene, orbit.value);
  }, [scene, orbit.value, painter.value]);

  const turn = (x: number, y: number, factor = 1) => {
    const { yaw, pitch, zoom } = orbit.value;
    orbit.value = {
      yaw: yaw + x / 150,
      pitch: Math.max(-1.5, Math.min(pitch + y / 150, 1.5)),
      zoom: Math.max(0.3, Math.min(zoom * factor, 20)),
    };
  };
  const turnByKey = (event: KeyboardEvent) => {
    const [x = 0, y = 0] = KEY_TURNS[event.key as keyof typeof KEY_TURNS] ?? [];
    const factor = { '+': 1.25, '=': 1.25, '-': 0.8 }[event.key];
    if (x || y || factor) event.preventDefault();
    turn(x, y, factor);
  };
  if (painter.value === false) return <p class="empty">This view needs WebGL2.</p>;
  return (
    <div class="scene">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="The frame's geometry in 3D. Arrow keys orbit it; plus and minus zoom."
        onPointerMove={({ buttons, movementX, movementY }) => buttons && turn(movementX, movementY)}
        onWheel={(event) => {
          event.preventDefault();
          turn(0, 0, 2 ** (-event.deltaY / 500));
        }}
        onKeyDown={turnByKey}
      />
      <p class="screen-message">Drag to orbit. Red outlines drew nothing.</p>
    </div>
  );
}
