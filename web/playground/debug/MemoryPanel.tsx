import { useComputed, useSignal } from '@preact/signals';
import { ChevronDown, ChevronUp } from 'lucide-preact';
import type { Line, MemoryRow, NamedPlace, Watchpoint } from 'microcade';
import { useEffect } from 'preact/hooks';
import { Button } from '../parts/Button.tsx';
import { attempt } from '../state/notices.ts';
import { consoleName, files, player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { type Format, formatNames, formats } from './formats.ts';
import { Choice, hex, LineLink, placeText, Table } from './parts.tsx';
import { go } from './StepPanel.tsx';
import { watchpoints } from './state.ts';

const [ROW_BYTES, ROWS] = [16, 32];
const FIRST_MEMORY = { ps2: 'vu1.data', n64: 'rdram', md: 'ram' };

const isSameWord = (a: Watchpoint, b?: Watchpoint) =>
  a.memory === b?.memory && a.address === b.address;

function wordOf({ bytes }: MemoryRow, index: number): number {
  return new DataView(new Uint8Array([...bytes, 0, 0, 0]).buffer).getUint32(
    4 * index,
    consoleName.value === 'ps2',
  );
}

/** The name that a row starts in, and those that start later in it. */
function namesIn({ memory, address, symbol }: MemoryRow, symbols: NamedPlace[]): string {
  const later = symbols.filter(
    (each) =>
      each.memory === memory && each.address > address && each.address < address + ROW_BYTES,
  );
  return [symbol, ...later.map((each) => `${each.name} at +${hex(each.address - address)}`)]
    .filter(Boolean)
    .join(', ');
}

function ChosenWord({ word, writer }: { word: Watchpoint; writer?: Line }) {
  const others = watchpoints.value.filter((other) => !isSameWord(other, word));
  const isWatched = others.length < watchpoints.value.length;
  const watch = (wanted: boolean) => {
    watchpoints.value = wanted ? [...others, word] : others;
  };
  const field = word.memory === 'vu1.data' && `.${'xyzw'[(word.address >> 2) & 3]}`;
  const runBack = () => {
    watch(true);
    return go('stop', true);
  };
  return (
    <div class="tools">
      <span>
        {placeText(word)}
        {field}: {writer ? 'last written by' : 'no line has written this'}{' '}
        <LineLink line={writer} />
      </span>
      <span class="gap" />
      <Button
        label="Watch"
        look="outline"
        aria-pressed={isWatched}
        onClick={() => watch(!isWatched)}
      />
      <Button label="Back to the last write" look="outline" onClick={runBack} />
    </div>
  );
}

export function MemoryPanel() {
  const sizes = player.goodBuild.value?.memories ?? {};
  const named = useSignal('');
  const memory = useComputed(() => {
    if (player.goodBuild.value?.memories?.[named.value]) return named.value;
    const hasMicrocode = Object.keys(files.value).some((name) => /\.rsp$/i.test(name));
    return hasMicrocode ? 'rsp.dmem' : FIRST_MEMORY[consoleName.value ?? 'ps2'];
  });
  const start = useSignal(0);
  const format = useSignal<Format>(consoleName.peek() === 'ps2' ? 'auto' : 'hex');
  const chosen = useSignal<Watchpoint | undefined>(undefined);
  const rows = useAnswer(() => {
    const [name, address] = [memory.value, start.value];
    return () => player.ask('memoryRows', name, address, ROWS);
  });

  const symbols = useAnswer(() => () => player.ask('symbols')) ?? [];
  const ownSymbols = symbols.filter(({ line }) => line && line.file in files.value);

  const inQuadwords = memory.value === 'vu1.data';
  const show = (name: string, address: number) => {
    named.value = name;
    start.value = Math.max(0, Math.min(address, (sizes[name] ?? 0) - ROW_BYTES));
  };
  const find = async (text: string) => {
    if (!text) return;
    const symbol = await player.symbol(text);
    if (symbol) {
      chosen.value = { memory: symbol.memory, address: symbol.address & ~3, size: 4 };
      return show(symbol.memory, symbol.address);
    }
    const number = inQuadwords ? ROW_BYTES * Number(text) : Number(text.replace(/^(\$|0x)?/, '0x'));
    if (Number.isNaN(number)) throw new Error(`there is no variable or label called ${text}`);
    // Pointers and bus addresses have more bits than the memory.
    show(memory.value, number % (sizes[memory.value] ?? 1));
  };
  // Most of a memory is empty, so it opens at the sketch's first name.
  const firstNamed = Math.min(
    ...ownSymbols.filter((each) => each.memory === memory.value).map(({ address }) => address),
  );
  useEffect(() => {
    if (!start.value && !inQuadwords && Number.isFinite(firstNamed)) start.value = firstNamed;
  }, [firstNamed]);
  const page = (pages: number) => () => show(memory.value, start.value + pages * ROWS * ROW_BYTES);
  const word = chosen.value;
  const rowOfWord = rows?.find(
    (row) => row.memory === word?.memory && row.address >> 4 === word.address >> 4,
  );

  const cell = (row: MemoryRow, index: number) => {
    const own = { memory: row.memory, address: row.address + 4 * index, size: 4 };
    return (
      <td
        key={index}
        class={watchpoints.value.some((other) => isSameWord(other, own)) ? 'watched' : ''}
      >
        <button
          type="button"
          class="line-link plain"
          aria-pressed={isSameWord(own, word)}
          onClick={() => (chosen.value = own)}
        >
          {formats[format.value](wordOf(row, index), 32)}
        </button>
      </td>
    );
  };
  return (
    <>
      <div class="sticky">
        <div class="tools">
          <Choice
            label="Memory"
            options={Object.keys(sizes)}
            value={memory.value}
            onChange={(name) => show(name, 0)}
          />
          <input
            aria-label="Go to"
            list="symbols"
            placeholder={inQuadwords ? 'A name or a quadword' : 'A name or a hex address'}
            onChange={({ currentTarget }) => attempt(() => find(currentTarget.value.trim()))}
          />
          <datalist id="symbols">
            {ownSymbols.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <Choice
            label="Shown as"
            options={formatNames}
            value={format.value}
            onChange={(name) => (format.value = name)}
          />
          <Button icon={ChevronUp} label="Lower addresses" look="quiet" onClick={page(-1)} />
          <Button icon={ChevronDown} label="Higher addresses" look="quiet" onClick={page(1)} />
        </div>
        {word && rowOfWord && (
          <ChosenWord word={word} writer={rowOfWord.writers[(word.address >> 2) & 3]?.line} />
        )}
      </div>
      <Table
        columns={
          inQuadwords
            ? ['Quadword', 'x', 'y', 'z', 'w', 'Name']
            : ['Address', '+0', '+4', '+8', '+c', 'Name']
        }
      >
        {rows?.map((row) => (
          <tr key={row.address}>
            <td>
              <small>{inQuadwords ? row.address / ROW_BYTES : hex(row.address, 4)}</small>
            </td>
            {[0, 1, 2, 3].map((index) => cell(row, index))}
            <td>
              <small>{namesIn(row, symbols)}</small>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
