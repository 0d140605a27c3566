import { useSignal } from '@preact/signals';
import { messageOf } from 'microcade';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { sentence } from '../state/notices.ts';

export interface NameRequest {
  title: string;
  verb: string;
  name: string;
  accept(name: string): Promise<void>;
}

export function FileName({
  title,
  verb,
  name,
  accept,
  onClose,
}: NameRequest & { onClose(): void }) {
  const field = useRef<HTMLInputElement>(null);
  const fault = useSignal('');
  useLayoutEffect(() => queueMicrotask(() => field.current?.select()), []);
  const submit = async (event: Event) => {
    event.preventDefault();
    try {
      await accept(field.current?.value.trim() ?? '');
      onClose();
    } catch (error) {
      fault.value = sentence(messageOf(error));
    }
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="field" onSubmit={submit}>
        <label for="file-name">File name</label>
        <input
          ref={field}
          id="file-name"
          defaultValue={name}
          required
          autofocus
          spellcheck={false}
          autocapitalize="off"
        />
        <Button type="submit" label={verb} look="primary" />
      </form>
      <p class="fault" role="alert">
        {fault.value}
      </p>
    </Dialog>
  );
}
