// Variables and registers. What has changed since the last moment is marked.
import { useSignal } from '@preact/signals';
import type { Moment } from 'microcade';
import { useMemo, useRef } from 'preact/hooks';
import { type Format, formatNames, formats } from './formats.ts';
import { Choice } from './parts.tsx';

type Register = Moment['registers'][number];

interface Row {
  name: string;
  note?: string;
  parts: string[];
}

const chipOf = (name: string) => (name.includes('.') ? (name.split('.')[0] ?? '') : 'board');

function partsOf({ name, bits, words }: Register, format: Format): string[] {
  const isVu = chipOf(name) === 'vu1';
  const isData = isVu ? !/mac|status|clip|\.r$/.test(name) : chipOf(name) === 'rsp' && bits === 128;
  const show = formats[format === 'auto' && !isData ? 'hex' : format];
  if (isVu || bits < 128) {
    const parts = words.map((word) => show(word, Math.min(bits, 32)));
    return isVu ? parts : parts.reverse();
  }
  // The RSP's lane 0 is its most significant halfword.
  return words.toReversed().flatMap((word) => [show(word >>> 16, 16), show(word & 0xffff, 16)]);
}

function namedRows({ variables, aliases, registers }: Moment, format: Format): Row[] {
  const fromAliases = aliases.flatMap(({ name, register, words }) => {
    const home = registers.find((each) => each.name === register);
    if (!home) return [];
    const parts = partsOf(home, format).map((part, word) => ((words >> word) & 1 ? part : '·'));
    return { name, note: register.replace(/.*\./, ''), parts };
  });
  return [
    ...fromAliases.sort((a, b) => a.parts.length - b.parts.length || a.name.localeCompare(b.name)),
    ...variables.map(({ name, type, value }) => ({ name, note: type, parts: [value] })),
  ];
}

function Rows({ rows, before }: { rows: Row[]; before?: Row[] }) {
  return (
    <dl class="values">
      {rows.map(({ name, note, parts }) => {
        const old = before?.find((row) => row.name === name)?.parts;
        const cells = parts.map((part, index) =>
          before && old?.[index] !== part ? <mark>{part}</mark> : <span>{part}</span>,
        );
        return (
          <div
            key={name + note}
            class={parts.length > 2 || (parts[0]?.length ?? 0) > 12 ? 'wide' : ''}
          >
            <dt>
              {name} <small>{note}</small>
            </dt>
            <dd>{cells}</dd>
          </div>
        );
      })}
    </dl>
  );
}

export function Values({ moment }: { moment: Moment }) {
  const format = useSignal<Format>('auto');
  const chosen = useSignal('');
  const seen = useRef<Moment[]>([]);
  const before = useMemo(() => {
    if (seen.current[0]?.step !== moment.step || seen.current[0]?.frame !== moment.frame) {
      seen.current = [moment, ...seen.current.slice(0, 1)];
    }
    return seen.current[1];
  }, [moment]);

  const hasNames = moment.variables.length + moment.aliases.length > 0;
  const groups = [
    ...(hasNames ? ['names'] : []),
    ...new Set(moment.registers.map(({ name }) => chipOf(name))),
  ];
  const running = moment.pipeline.find(({ step }) => step === moment.step)?.processor;
  const preferred = [
    chosen.value,
    running === 'rsp' ? 'rsp' : 'names',
    running,
    'vu1',
    'm68k',
    groups[0],
  ];
  const group = preferred.find((name) => name && groups.includes(name)) ?? '';
  const rowsOf = (at: Moment): Row[] =>
    group === 'names'
      ? namedRows(at, format.value)
      : at.registers
          .filter(({ name }) => chipOf(name) === group)
          .map((register) => ({
            name: register.name.replace(/.*\./, ''),
            parts: partsOf(register, format.value),
          }));
  return (
    <section aria-label="Values">
      <div class="tools">
        <Choice
          label="Values of"
          options={groups}
          value={group}
          onChange={(name) => (chosen.value = name)}
        />
        <Choice
          label="Shown as"
          options={formatNames}
          value={format.value}
          onChange={(name) => (format.value = name)}
        />
      </div>
      <Rows rows={rowsOf(moment)} before={before && rowsOf(before)} />
    </section>
  );
}
