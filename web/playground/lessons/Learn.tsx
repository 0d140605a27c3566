import '../../styles/lessons.css';
import entries from 'virtual:courses';
import { Circle, CircleCheck, ClipboardCheck, PencilRuler, Send } from 'lucide-preact';
import { Button } from '../parts/Button.tsx';
import { courseTitles, type LessonEntry } from '../state/catalogue.ts';
import { showDialog } from '../state/view.ts';
import { progressOf } from './progress.ts';

function LessonLink({ course, id, title }: LessonEntry) {
  const { passed } = progressOf(id).value;
  const Icon = passed ? CircleCheck : Circle;
  return (
    <li>
      <a href={`#lesson=${course}/${id}`} onClick={showDialog(undefined)}>
        <Icon
          size={15}
          role="img"
          aria-label={passed ? 'passed' : 'open'}
          class={passed ? 'passed' : ''}
        />
        {title}
      </a>
    </li>
  );
}

export function Learn() {
  return (
    <>
      <div class="courses">
        {Object.entries(courseTitles).map(([course, title]) => (
          <section key={course}>
            <h3>{title}</h3>
            <ol>
              {entries
                .filter((entry) => entry.course === course)
                .map((entry) => (
                  <LessonLink key={entry.id} {...entry} />
                ))}
            </ol>
          </section>
        ))}
      </div>
      <div class="actions">
        <Button icon={Send} label="Hand in" look="outline" onClick={showDialog('handIn')} />
        <span class="gap" />
        <small>For teachers</small>
        <Button
          icon={PencilRuler}
          label="Make a lesson"
          look="outline"
          onClick={showDialog('makeLesson')}
        />
        <Button
          icon={ClipboardCheck}
          label="Grade hand-ins"
          look="outline"
          onClick={showDialog('grade')}
        />
      </div>
    </>
  );
}
