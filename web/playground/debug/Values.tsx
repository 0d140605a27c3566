// Variables and registers. What has changed since the last moment is marked.
import { useSignal } from '@preact/signals';
import type { Moment } from 'microcade';
import type { ComponentChildren } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { type Format, formatNames, formats } from './formats.ts';
import { Choice } from './parts.tsx';

type Register = Moment['registers'][number];

interface Row {
  id: string;
  name: string;
  note?: string;
  parts: string[];
}

const LONG_VALUE = 48;

const inChip = (name: string) => name.slice(name.indexOf('.') + 1);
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
    return { id: name, name, note: inChip(register), parts };
  });
  return [
    ...fromAliases.sort((a, b) => a.parts.length - b.parts.length || a.name.localeCompare(b.name)),
    // A texture's bytes would push the counters and positions out of sight.
    ...variables
      .toSorted((a, b) => Number(a.value.startsWith('{')) - Number(b.value.startsWith('{')))
      .map(({ name, type, value }) => ({ id: name, name, note: type, parts: [value] })),
  ];
}

/** The RSP's registers go by the names that its code uses. */
function registerRow(register: Register, { aliases }: Moment, format: Format): Row {
  // Its vectors have a $, since v0 and v1 are scalars.
  const own = inChip(register.name.replace(/^rsp\.(?=v\d)/, 'rsp.$$'));
  const alias = aliases.find(
    (each) => each.register === register.name && chipOf(each.register) === 'rsp',
  );
  const names = alias ? { name: alias.name, note: own } : { name: own };
  return { id: register.name, ...names, parts: partsOf(register, format) };
}

/** The registers that the last instruction and the next one name. */
function operandsOf({ pipeline, step = 0, aliases, registers }: Moment): string[] {
  const processor = pipeline.find((each) => each.step === step)?.processor;
  const text = pipeline
    .filter(
      (each) => each.processor === processor && (each.step === step || each.step === step - 1),
    )
    .map((each) => each.text)
    .join(' ');
  const homes = (text.match(/\$v\d+|\b[a-z]+\d*/g) ?? []).flatMap((word) => {
    if (/^vm[ua]/.test(word)) return ['rsp.acc.m', 'rsp.acc.l'];
    const alias = processor === 'rsp' && aliases.find(({ name }) => name === word);
    return alias ? alias.register : `${processor}.${word.replace(/\$|(?<=\D)0(?=\d)/g, '')}`;
  });
  return [...new Set(homes)].filter((home) => registers.some(({ name }) => name === home));
}

function Rows({ rows, before }: { rows: Row[]; before?: Row[] }) {
  return (
    <dl class="values">
      {rows.map(({ id, name, note, parts }) => {
        const old = before?.find((row) => row.id === id)?.parts;
        const cells = parts.map((part, index) =>
          before && old?.[index] !== part ? <mark>{part}</mark> : <span>{part}</span>,
        );
        return (
          <div
            key={id + note}
            class={parts.length > 2 || (parts[0]?.length ?? 0) > 12 ? 'wide' : ''}
          >
            <dt>
              {name} <small>{note}</small>
            </dt>
            <dd>
              {(parts[0]?.length ?? 0) > LONG_VALUE ? (
                <details>
                  <summary>{cells}</summary>
                </details>
              ) : (
                cells
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** `pipeline` stands between the registers at hand and all the others. */
export function Values({ moment, pipeline }: { moment: Moment; pipeline?: ComponentChildren }) {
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
          .map((register) => registerRow(register, at, format.value));
  const operands = operandsOf(moment);
  const operandRows = (at: Moment) =>
    at.registers
      .filter(({ name }) => operands.includes(name))
      .map((register) => registerRow(register, at, format.value));
  return (
    <section aria-label="Values">
      {pipeline && running && running !== 'c' && (
        <section class="operands" aria-label="Registers at hand">
          <Rows rows={operandRows(moment)} before={before && operandRows(before)} />
        </section>
      )}
      {pipeline}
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
