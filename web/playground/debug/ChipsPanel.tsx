// The console's own inspectors: tables and pictures that the core makes.
import { useSignal } from '@preact/signals';
import type { Picture, Section } from 'microcade';
import { paintOn } from '../../screen/plain.ts';
import { Tabs } from '../parts/Tabs.tsx';
import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { Fields, LineLink, Table } from './parts.tsx';

/** Small pictures are enlarged by a whole number. */
function shownWidth({ width, height }: Picture): number {
  return width * Math.max(1, Math.min(Math.floor(512 / width), Math.floor(160 / height)));
}

function Body({ section }: { section: Section }) {
  if ('fields' in section) return <Fields fields={section.fields} />;
  if ('picture' in section) {
    const width = `${shownWidth(section.picture)}px`;
    return (
      <canvas
        ref={paintOn(section.picture)}
        style={{ width }}
        role="img"
        aria-label={section.title}
      />
    );
  }
  if (!section.rows.length) return <p class="hint">None.</p>;
  const hasLines = section.rows.some(({ line }) => line);
  return (
    <Table columns={hasLines ? [...section.columns, 'Line'] : section.columns}>
      {section.rows.map(({ cells, line }) => (
        <tr key={cells.join()}>
          {cells.map((text, index) => (
            <td key={section.columns[index]}>{text}</td>
          ))}
          {hasLines && (
            <td>
              <LineLink line={line} />
            </td>
          )}
        </tr>
      ))}
    </Table>
  );
}

export function ChipsPanel() {
  const wanted = useSignal('');
  const answer = useAnswer(() => {
    const choice = wanted.value;
    return async () => {
      const titles = await player.ask('inspectors');
      const title = titles.includes(choice) ? choice : (titles[0] ?? '');
      return { titles, title, sections: await player.ask('inspect', title) };
    };
  });
  if (!answer) return null;
  return (
    <>
      <div class="sticky">
        <Tabs
          label="Inspectors"
          controls="inspector"
          tabs={answer.titles.map((id) => ({ id, content: id }))}
          selected={answer.title}
          onSelect={(title) => (wanted.value = title)}
        />
      </div>
      <div id="inspector" class="sections" role="tabpanel" aria-label={answer.title}>
        {answer.sections.map((section) => (
          <section key={section.title} class={'picture' in section ? 'picture' : ''}>
            <h2>{section.title}</h2>
            <Body section={section} />
          </section>
        ))}
      </div>
    </>
  );
}
