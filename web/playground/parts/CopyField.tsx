import { useSignal } from '@preact/signals';
import { Check, Copy } from 'lucide-preact';
import { useId, useRef } from 'preact/hooks';
import { attempt } from '../state/notices.ts';
import { Button } from './Button.tsx';

export function CopyField({ label, text }: { label: string; text: string }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal('');
  const copy = async () => {
    // Selected, it can still be copied by hand where the clipboard is refused.
    field.current?.select();
    await navigator.clipboard.writeText(text);
    copied.value = text;
  };
  const isCopied = copied.value === text;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input ref={field} id={id} readOnly value={text} onFocus={() => field.current?.select()} />
      <Button
        icon={isCopied ? Check : Copy}
        label={isCopied ? 'Copied' : 'Copy'}
        aria-label={`${isCopied ? 'Copied' : 'Copy'} ${label.toLowerCase()}`}
        look="outline"
        onClick={() => attempt(copy)}
      />
    </div>
  );
}
