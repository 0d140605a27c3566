import type { Signal } from '@preact/signals';
import { useId } from 'preact/hooks';

export function TextField({
  label,
  text,
  rows,
}: {
  label: string;
  text: Signal<string>;
  rows?: number;
}) {
  const id = useId();
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }) => {
    text.value = currentTarget.value;
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? (
        <textarea id={id} rows={rows} value={text.value} onInput={onInput} />
      ) : (
        <input id={id} value={text.value} onInput={onInput} />
      )}
    </div>
  );
}
