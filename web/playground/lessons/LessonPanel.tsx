import '../../styles/lessons.css';
import entries from 'virtual:courses';
import { signal, useSignal } from '@preact/signals';
import { ArrowRight, Ellipsis, Lightbulb, ListChecks } from 'lucide-preact';
import type { Tokens } from 'marked';
import { type Files, filesIn } from 'microcade';
import type { Lesson, LessonResult } from 'microcade/lessons';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../parts/Button.tsx';
import { Markdown } from '../parts/Markdown.tsx';
import { Menu } from '../parts/Menu.tsx';
import { attempt, tell } from '../state/notices.ts';
import { showDialog } from '../state/view.ts';
import { changeFiles, files, openedLesson, player } from '../state/workspace.ts';
import { Figure } from './Figure.tsx';
import { lessonService, loadLesson } from './loading.ts';
import { progressOf } from './progress.ts';
import { CheckRow } from './Results.tsx';

/** What the reader comes back to from another panel. */
function visitOf(place: typeof openedLesson.value) {
  const result = signal<LessonResult | undefined>(undefined);
  return { place, result, scrollTop: 0 };
}
let visit = visitOf(undefined);

function keepProgress({ id, passed, checks }: LessonResult): void {
  if (!passed) return;
  const progress = progressOf(id);
  const best = { ...progress.value.best };
  for (const { name, figure } of checks) {
    if (figure !== undefined) best[name] = Math.min(figure, best[name] ?? figure);
  }
  progress.value = { ...progress.value, passed, best };
}

async function replaceWork(sketch: Files, text: string): Promise<void> {
  const before = files.value;
  const run = () => changeFiles(before, { isMilestone: true });
  // The first change to a sketch dismisses its notice, so this one comes after.
  await changeFiles(sketch, { isMilestone: true });
  tell({ topic: 'opening', kind: 'info', text, action: { label: 'Undo', run } });
}

function NextLesson({ id }: { id: string }) {
  const index = entries.findIndex((entry) => entry.id === id);
  const next = entries[index + 1];
  if (!next || next.course !== entries[index]?.course) {
    return <Button label="Hand in" look="outline" onClick={showDialog('handIn')} />;
  }
  return (
    <a class="button outline" href={`#lesson=${next.course}/${next.id}`}>
      Next lesson <ArrowRight size={16} aria-hidden="true" />
    </a>
  );
}

function LessonText({ lesson }: { lesson: Lesson }) {
  const { result } = visit;
  const isChecking = useSignal(false);
  const end = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [own, panel] = [visit, end.current?.closest('.panel')];
    if (!panel) return undefined;
    const remember = () => {
      own.scrollTop = panel.scrollTop;
    };
    panel.scrollTop = own.scrollTop;
    panel.addEventListener('scroll', remember);
    return () => panel.removeEventListener('scroll', remember);
  }, []);
  const progress = progressOf(lesson.id);
  const { hintsShown = 0, best, passed } = progress.value;
  const scrollTo = (selector: string) =>
    requestAnimationFrame(() =>
      end.current?.querySelector(selector)?.scrollIntoView({ block: 'start' }),
    );

  const check = async () => {
    isChecking.value = true;
    await attempt(async () => {
      result.value = await (await lessonService()).check(lesson, files.value);
      keepProgress(result.value);
    });
    isChecking.value = false;
    scrollTo(result.value?.passed ? '.checks' : '.checks > li:has(.failed)');
  };
  const showHint = () => {
    progress.value = { ...progress.value, hintsShown: hintsShown + 1 };
    scrollTo('.callout:last-of-type');
  };
  const figure = ({ lang, text }: Tokens.Code) => {
    if (lang !== 'figure') return undefined;
    const sketch = filesIn(lesson.files, text.trim());
    return sketch ? <Figure key={text} files={sketch} label="The lesson's figure" /> : false;
  };
  const { starter, solution } = lesson;
  const actions = [
    { label: 'Hand in…', run: showDialog('handIn') },
    { label: 'Start again', run: () => replaceWork(starter, 'This is the starter again.') },
    {
      label: 'Show the solution',
      hint: 'After the last hint',
      disabled: !solution || (hintsShown < lesson.hints.length && !passed),
      run: () => solution && replaceWork(solution, 'This is the solution.'),
    },
  ];
  const failures = result.value?.checks.filter(({ message }) => message).length;
  return (
    <div class="lesson">
      <div class="lesson-text">
        <Markdown text={lesson.text} files={lesson.files} renderBlock={figure} />
        <div ref={end}>
          {lesson.hints.slice(0, hintsShown).map((hint) => (
            <div key={hint} class="callout">
              <Markdown text={hint} files={lesson.files} />
            </div>
          ))}
          <ul class="checks" aria-label="Checks">
            {lesson.checks.map((each, index) => (
              <CheckRow
                key={each.name}
                check={each}
                result={result.value?.checks[index]}
                best={best?.[each.name]}
              />
            ))}
          </ul>
        </div>
      </div>
      <div class="tools">
        <Button
          icon={ListChecks}
          label="Check"
          look="primary"
          disabled={!player.build.value}
          onClick={check}
        />
        <Button
          icon={Lightbulb}
          label="Hint"
          disabled={hintsShown >= lesson.hints.length}
          onClick={showHint}
        />
        <span role="status">
          {isChecking.value
            ? 'Checking…'
            : failures
              ? `${failures} to go`
              : result.value && 'All checks pass'}
        </span>
        <span class="gap" />
        {passed && <NextLesson id={lesson.id} />}
        <Menu icon={Ellipsis} label="Lesson actions" look="quiet" items={actions} />
      </div>
    </div>
  );
}

export function LessonPanel() {
  const place = openedLesson.value;
  const lesson = useSignal<Lesson | undefined>(undefined);
  useEffect(() => {
    lesson.value = undefined;
    if (visit.place !== place) visit = visitOf(place);
    attempt(async () => {
      const loaded = place && (await loadLesson(place));
      if (place === openedLesson.value) lesson.value = loaded;
    });
  }, [place]);
  return lesson.value ? <LessonText lesson={lesson.value} /> : null;
}
