import { useSignal } from '@preact/signals';
import { correction, generate } from 'lean-qr';
import { Download } from 'lucide-preact';
import { type LinkView, messageOf } from 'microcade';
import { useEffect } from 'preact/hooks';
import { services } from '../../engine/services.ts';
import { siteAddress } from '../../engine/site.ts';
import { Button } from '../parts/Button.tsx';
import { CopyField } from '../parts/CopyField.tsx';
import { downloadSketch } from '../state/downloads.ts';
import { attempt, sentence } from '../state/notices.ts';
import { pickedPixel } from '../state/view.ts';
import { files, player } from '../state/workspace.ts';

// Chat programs cut a message about here; a QR code holds a little more.
const SAFE_LENGTH = 2000;
const QR_LENGTH = 2900;

function QrCode({ text }: { text: string }) {
  const draw = (canvas: HTMLCanvasElement | null) => {
    const colours = { on: [0, 0, 0], off: [255, 255, 255] } as const;
    if (canvas) generate(text, { minCorrectionLevel: correction.L }).toCanvas(canvas, colours);
  };
  return <canvas class="qr" ref={draw} role="img" aria-label="The link as a QR code" />;
}

function Advice({ link }: { link: string }) {
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link).hostname);
  return (
    <>
      {isLoopback && (
        <p class="callout">
          This link points at your own computer, so other people cannot open it. Send them the zip,
          or publish the site and build with <code>MICROCADE_PUBLIC_URL</code> set to its address.
        </p>
      )}
      {link.length > SAFE_LENGTH && (
        <p class="callout">
          Some chat and mail programs cut a link this long. The zip is safer: anyone can drop it on
          the playground.
        </p>
      )}
      {(isLoopback || link.length > SAFE_LENGTH) && (
        <Button
          icon={Download}
          label="Download the zip"
          look="outline"
          onClick={() => attempt(downloadSketch)}
        />
      )}
    </>
  );
}

export function Share() {
  const [link, fault] = [useSignal(''), useSignal('')];
  const frame = useSignal(player.presentFrame).value;
  const atFrame = useSignal(!player.playing.peek());
  const pixel = pickedPixel.peek();
  useEffect(() => {
    const view: LinkView = atFrame.value ? { frame, pixel } : {};
    services()
      .then(async (worker) => {
        link.value = await worker.makeLink(files.value, siteAddress(), view);
      })
      .catch((error) => {
        fault.value = sentence(messageOf(error));
      });
  }, [atFrame.value]);

  if (fault.value) return <p class="callout">{fault.value}</p>;
  if (!link.value) return <p class="empty">Packing the sketch…</p>;
  const attribute = (address: string | URL) => String(address).replaceAll('&', '&amp;');
  const script = `<script type="module" src="${new URL('embed.js', link.value)}"></script>`;
  const framed = new URL(`embed.html${new URL(link.value).hash}`, link.value);
  return (
    <div class="share">
      <div>
        <CopyField label="Link" text={link.value} />
        <p class="hint">
          {link.value.length.toLocaleString('en')} characters. The whole sketch is in the link, and
          nothing is uploaded.
        </p>
        <label class="check">
          <input
            type="checkbox"
            checked={atFrame.value}
            onChange={({ currentTarget }) => {
              atFrame.value = currentTarget.checked;
            }}
          />
          Open paused at frame {frame}
          {pixel && `, with pixel (${pixel.x}, ${pixel.y}) picked`}
        </label>
        <CopyField
          label="Embed"
          text={`${script}<microcade-sketch src="${attribute(link.value)}"></microcade-sketch>`}
        />
        <CopyField
          label="Iframe, for sites that allow no scripts"
          text={`<iframe src="${attribute(framed)}" title="Microcade sketch" width="640" height="520"></iframe>`}
        />
        <Advice link={link.value} />
      </div>
      {link.value.length <= QR_LENGTH && <QrCode text={link.value} />}
    </div>
  );
}
