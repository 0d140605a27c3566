// Turns the open sketch into a lesson.
import '../../styles/lessons.css';
import { useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import { decodeText, type Files, isText, messageOf } from 'microcade';
import { services } from '../../engine/services.ts';
import { siteAddress } from '../../engine/site.ts';
import { Button } from '../parts/Button.tsx';
import { CopyField } from '../parts/CopyField.tsx';
import { TextField } from '../parts/TextField.tsx';
import { downloadZip, slug } from '../state/downloads.ts';
import { attempt, sentence } from '../state/notices.ts';
import { files, title as sketchTitle } from '../state/workspace.ts';
import { lessonService } from './loading.ts';

const MARKED_PART = /^(.*)\bSOLUTION\b(.*\r?\n)[\s\S]*?^.*\bEND SOLUTION\b.*\r?\n?/gm;

/** The sketch without its marked parts. It throws rather than let the answer reach students. */
function starterOf(sketch: Files): Files {
  const starter = { ...sketch };
  let isMarked = false;
  for (const [name, content] of Object.entries(sketch).filter(([name]) => isText(name))) {
    const whole = decodeText(content);
    const rest = whole.replace(MARKED_PART, '$1Your code goes here.$2');
    if (/\bSOLUTION\b/.test(rest))
      throw new Error(`in ${name}, SOLUTION and END SOLUTION do not come in pairs`);
    isMarked ||= rest !== whole;
    starter[name] = rest;
  }
  if (!isMarked) throw new Error('nothing is marked SOLUTION, so students would get the answer');
  return starter;
}

const inFolder = (folder: string, sketch: Files) =>
  Object.entries(sketch).map(([name, content]) => [`${folder}/${name}`, content]);

function lessonFiles(title: string, text: string, hints: string, frames: string): Files {
  const when = frames.match(/\d+/g)?.map(Number) ?? [1];
  const checks = [
    { name: 'The picture is right', kind: 'picture', frames: when, seeds: [1, 2] },
    { name: 'There are no hardware notes', kind: 'notes', frames: [Math.max(...when)] },
  ];
  const id = slug(title)
    .replace(/[^\w-]/g, '_')
    .slice(0, 80);
  const json = { id, title, hints: hints.split('\n').filter((hint) => hint.trim()), checks };
  return Object.fromEntries([
    ['lesson.json', `${JSON.stringify(json, null, 2)}\n`],
    ['README.md', `# ${title}\n\n${text}\n`],
    ...inFolder('starter', starterOf(files.value)),
    ...inFolder('solution', files.value),
  ]);
}

export function MakeLesson() {
  const [title, text, hints, frames] = [
    useSignal(sketchTitle.peek()),
    useSignal(''),
    useSignal(''),
    useSignal('1, 30'),
  ];
  const made = useSignal<{ whole: Files; shared: Files; link: string } | undefined>(undefined);
  const fault = useSignal('');
  const make = async () => {
    [made.value, fault.value] = [undefined, ''];
    try {
      const whole = lessonFiles(title.value, text.value, hints.value, frames.value);
      const shared = await (await lessonService()).share(whole);
      made.value = {
        whole,
        shared,
        link: await (await services()).makeLink(shared, siteAddress()),
      };
    } catch (error) {
      fault.value = sentence(messageOf(error));
    }
  };
  const save = (label: string, ending: string, content: Files) => (
    <Button
      icon={Download}
      label={label}
      look="outline"
      onClick={() => attempt(() => downloadZip(slug(title.value) + ending, content))}
    />
  );
  return (
    <>
      <p class="hint">
        The open sketch is the solution. Put comment lines that say <code>SOLUTION</code> and{' '}
        <code>END SOLUTION</code> around what students must write.
      </p>
      <TextField label="Title" text={title} />
      <TextField label="The task, in Markdown" text={text} rows={5} />
      <TextField label="Hints, one to a line" text={hints} rows={2} />
      <TextField label="Frames whose pictures must match" text={frames} />
      <div class="actions">
        <Button label="Make the lesson" look="primary" onClick={make} />
        <p class="fault" role="alert">
          {fault}
        </p>
      </div>
      {made.value && (
        <div class="made">
          <CopyField label="Link for students" text={made.value.link} />
          <div class="actions">
            {save('File for students', '.zip', made.value.shared)}
            {save('Your copy, with the solution', '-with-solution.zip', made.value.whole)}
          </div>
        </div>
      )}
    </>
  );
}
