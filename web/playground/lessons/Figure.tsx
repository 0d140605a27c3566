// A sketch that runs inside a lesson's text.
import { Pause, Play } from 'lucide-preact';
import type { Files } from 'microcade';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Player } from '../../engine/player.ts';
import { WHOLE_PICTURE } from '../../screen/painter.ts';
import { showOn } from '../../screen/screen.ts';
import { Button } from '../parts/Button.tsx';

export function Figure({ files, label }: { files: Files; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const player = useMemo(() => new Player({ debuggable: false }), []);
  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const sight = new IntersectionObserver((entries) => {
      player.hidden.value = !entries.at(-1)?.isIntersecting;
    });
    sight.observe(canvas.current);
    player.pad.listen(canvas.current, () => player.goodBuild.value?.console);
    player.playing.value = !matchMedia('(prefers-reduced-motion: reduce)').matches;
    player.load(files);
    const stopShowing = showOn(canvas.current, player.picture, () => ({
      region: WHOLE_PICTURE,
      crt: false,
    }));
    return () => {
      sight.disconnect();
      stopShowing();
      player.dispose();
    };
  }, []);
  const playing = player.playing.value;
  return (
    <figure class="figure">
      <canvas ref={canvas} tabIndex={0} role="img" aria-label={label} />
      <Button
        icon={playing ? Pause : Play}
        label={`${playing ? 'Pause' : 'Play'} the figure`}
        look="quiet"
        onClick={() => player.togglePlaying()}
      />
    </figure>
  );
}
