import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { Card } from './Card.tsx';
import { counted } from './parts.tsx';

const OPEN_UP_TO = 2;

export function MissingPanel() {
  const answer = useAnswer(
    () => () => Promise.all([player.ask('absences'), player.ask('profile')]),
  );
  if (!answer) return null;
  const [absences, { commands }] = answer;
  if (!commands) return <p class="empty">Nothing was sent to be drawn in this frame.</p>;
  if (!absences.length) {
    return (
      <p class="empty">
        Each primitive of this frame left a mark. If something is missing, it was never sent: the
        Frame panel lists the {counted(commands)} commands that were, and the gutter shows which
        lines ran.
      </p>
    );
  }
  return (
    <ol class="fragments" aria-label="What drew nothing">
      {absences.map((absence) => {
        const { shape, reason, line, count } = absence;
        return (
          <Card
            key={JSON.stringify([reason, line, shape])}
            {...absence}
            isOpen={absences.length <= OPEN_UP_TO}
            isRejected
          >
            <summary>
              <b>{count > 1 ? `${counted(count)} × ${shape}` : shape}</b>
              <span>{reason}</span>
              <small>{line && `${line.file}:${line.line}`}</small>
            </summary>
          </Card>
        );
      })}
    </ol>
  );
}
