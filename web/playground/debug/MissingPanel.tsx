import { player } from '../state/workspace.ts';
import { useAnswer } from './answers.ts';
import { counted, LineLink, Table } from './parts.tsx';

export function MissingPanel() {
  const answer = useAnswer(
    () => () => Promise.all([player.ask('absences'), player.ask('profile')]),
  );
  if (!answer) return null;
  const [absences, { commands }] = answer;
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
    <Table columns={['Drew nothing', 'Why', 'Line']}>
      {absences.map(({ shape, reason, line, count }) => (
        <tr key={JSON.stringify([reason, line, shape])}>
          <td>{count > 1 ? `${counted(count)} × ${shape}` : shape}</td>
          <td>{reason}</td>
          <td>
            <LineLink line={line} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
