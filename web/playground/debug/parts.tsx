// What the debugger's panels are made of.
import type { Field, Line, Place, Rgb } from 'microcade';
import type { ComponentChildren } from 'preact';
import { consoleName, reveal } from '../state/workspace.ts';

export const hex = (value: number, digits = 1) => value.toString(16).padStart(digits, '0');
export const counted = (value: number) => value.toLocaleString('en');

export function LineLink({ line }: { line?: Line }) {
  if (!line) return null;
  return (
    <>
      <button type="button" class="line-link" onClick={() => reveal({ ...line, column: 1 })}>
        {line.file}:{line.line}
      </button>
      {line.calledAt && (
        <>
          {' '}
          <small>called at</small> <LineLink line={line.calledAt} />
        </>
      )}
    </>
  );
}

/** In the units that the console's programs count. */
function addressText(memory: string, address: number): string {
  if (memory === 'vu1.data') return `quadword ${address >> 4}`;
  if (memory === 'gs.vram') return `block ${address >> 8}, byte ${address & 255}`;
  return `${memory} ${consoleName.value === 'md' ? '$' : '0x'}${hex(address)}`;
}

export function placeText({ memory, address = 0, symbol }: Place): string {
  if (!memory) return '';
  const where = addressText(memory, address);
  return symbol ? `${symbol} (${where})` : where;
}

export function Swatch({ colour }: { colour: Rgb | number[] }) {
  return <span class="swatch" style={{ background: `rgb(${colour.slice(0, 3).join(' ')})` }} />;
}

export function Fields({ fields }: { fields: Field[] }) {
  return (
    <span class="fields">
      {fields.map(({ name, value, about }) => (
        <span key={name + value} title={about}>
          <i>{name}</i> {value}
        </span>
      ))}
    </span>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ComponentChildren }) {
  return (
    <table class="data">
      <thead>
        <tr>
          {columns.map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: readonly T[];
  value: T;
  onChange(value: T): void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as T)}
    >
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}
