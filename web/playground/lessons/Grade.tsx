// `microcade check`, in the page.
import '../../styles/lessons.css';
import entries from 'virtual:courses';
import { useSignal } from '@preact/signals';
import { Download, FolderOpen } from 'lucide-preact';
import { type Entry, fromTopFolder, messageOf } from 'microcade';
import * as teaching from 'microcade/lessons';
import { useEffect } from 'preact/hooks';
import { graders } from '../../engine/graders.ts';
import { unzip } from '../../engine/sources.ts';
import { Button } from '../parts/Button.tsx';
import { TextField } from '../parts/TextField.tsx';
import { courseTitles } from '../state/catalogue.ts';
import { download } from '../state/downloads.ts';
import { type Chosen, chooseFiles, dropTarget, readChosen } from '../state/incoming.ts';
import { sentence } from '../state/notices.ts';
import { builtInFiles } from './loading.ts';

interface Outcome {
  lessons: teaching.Lesson[];
  grades: teaching.Grade[];
  sections: Blob[];
}

function builtIn(choice: string): Promise<teaching.Lesson[]> {
  const chosen = entries.filter(({ course, id }) => choice === course || choice === id);
  return Promise.all(chosen.map(async ({ id }) => teaching.readLesson(await builtInFiles(id), id)));
}

async function ownLessons(chosen: Chosen): Promise<teaching.Lesson[]> {
  const files = await readChosen(chosen);
  const [[name = '', zip] = []] = Object.entries(files);
  const isZip = zip && /\.zip$/i.test(name);
  return teaching.readCourse(
    isZip ? await unzip(zip) : fromTopFolder(files),
    name.replace(/(\/.*|\.zip)$/i, ''),
  );
}

function entriesOf(chosen: Chosen): Entry[] {
  return [...chosen].map(([name, file]) => ({
    name,
    size: file.size,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));
}

function Grades({ lessons, grades, sections }: Outcome) {
  const [heads = [], ...rows] = teaching.gradeTable(lessons, grades);
  const report = () =>
    new Blob([teaching.REPORT_START, ...sections, teaching.reportEnd(lessons, grades)]);
  const saves = {
    CSV: () => download('grades.csv', teaching.gradesAsCsv(lessons, grades)),
    JSON: () => download('grades.json', JSON.stringify(grades, null, 2)),
    'Report with pictures': () => download('report.html', report()),
  };
  return (
    <>
      <div class="actions">
        {Object.entries(saves).map(([label, save]) => (
          <Button key={label} icon={Download} label={label} look="outline" onClick={save} />
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keys must reach it. */}
      <table class="data grades" tabIndex={0} aria-label="Grades">
        <thead>
          <tr>
            {heads.map((head) => (
              <th key={head}>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={cells.join()}>
              {cells.map((cell, index) => (
                <td key={heads[index]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Grade() {
  const [choice, seeds, fault] = [
    useSignal(entries[0]?.course ?? ''),
    useSignal(''),
    useSignal(''),
  ];
  const own = useSignal<teaching.Lesson[] | undefined>(undefined);
  const progress = useSignal<[done: number, total: number] | undefined>(undefined);
  const outcome = useSignal<Outcome | undefined>(undefined);

  const showingFaults = (work: (chosen: Chosen) => Promise<void>) => async (chosen: Chosen) => {
    fault.value = '';
    await work(chosen).catch((error) => {
      [fault.value, progress.value] = [sentence(messageOf(error)), undefined];
    });
  };
  const chooseOwn = showingFaults(async (chosen) => {
    own.value = await ownLessons(chosen);
    choice.value = 'own';
  });
  const grade = showingFaults(async (chosen) => {
    if (progress.value) return;
    [outcome.value, progress.value] = [undefined, [0, 1]];
    const lessons = (choice.value === 'own' && own.value) || (await builtIn(choice.value));
    const handIns = await teaching.findHandIns(
      [...chosen.keys()][0] ?? '',
      entriesOf(chosen),
      lessons,
    );
    const sections: Blob[] = [];
    const grades = await teaching.gradeAll(lessons, handIns, graders, {
      seeds: seeds.value.match(/\d{1,9}/g)?.map(Number),
      reports: true,
      onGraded({ section }, done) {
        sections.push(new Blob([section]));
        progress.value = [done, handIns.length];
      },
    });
    [outcome.value, progress.value] = [{ lessons, grades, sections }, undefined];
  });
  useEffect(() => {
    dropTarget.value = grade;
    return () => {
      dropTarget.value = undefined;
    };
  }, []);

  return (
    <>
      <div class="field">
        <label for="graded">What to grade</label>
        <select
          id="graded"
          value={choice.value}
          onChange={({ currentTarget }) => (choice.value = currentTarget.value)}
        >
          {own.value && (
            <option value="own">{own.value.map(({ title }) => title).join(', ')}</option>
          )}
          {Object.entries(courseTitles).map(([course, title]) => (
            <optgroup key={course} label={title}>
              <option value={course}>{title}, the whole course</option>
              {entries
                .filter((entry) => entry.course === course)
                .map(({ id, title: name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        <Button
          icon={FolderOpen}
          label="Your own zip…"
          look="outline"
          onClick={() => chooseFiles().then(chooseOwn)}
        />
      </div>
      <TextField label="Seeds that students have not seen, if any" text={seeds} />
      <div class="drop-zone">
        <p>Drop the hand-ins here: folders, zips, a bulk download, or a list of links.</p>
        <Button label="Choose hand-ins…" look="outline" onClick={() => chooseFiles().then(grade)} />
        {progress.value && (
          <progress aria-label="Graded" value={progress.value[0]} max={progress.value[1]} />
        )}
      </div>
      <p class="fault" role="alert">
        {fault}
      </p>
      {outcome.value && <Grades {...outcome.value} />}
    </>
  );
}
