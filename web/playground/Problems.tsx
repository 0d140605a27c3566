import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-preact';
import type { Diagnostic } from 'microcade';
import { player, reveal } from './state/workspace.ts';

function counted(count: number, noun: string): string {
  return count ? `${count} ${noun}${count === 1 ? '' : 's'}` : '';
}

function Problem({ diagnostic }: { diagnostic: Diagnostic }) {
  const { severity, file, line, message } = diagnostic;
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  return (
    <li>
      <button type="button" class={severity} onClick={() => reveal(diagnostic)}>
        <Icon size={14} role="img" aria-label={severity} />
        {file && <code>{`${file}:${line}`}</code>}
        <span>{message}</span>
      </button>
    </li>
  );
}

export function Problems() {
  const diagnostics = player.diagnostics.value;
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const summary = [counted(errors, 'error'), counted(diagnostics.length - errors, 'warning')];
  return (
    <div class="problems">
      <p role="status">
        {player.build.value && !diagnostics.length && <CircleCheck size={14} aria-hidden="true" />}
        {player.build.value ? summary.filter(Boolean).join(', ') || 'No problems' : 'Building…'}
      </p>
      {diagnostics.length > 0 && (
        <ul aria-label="Problems">
          {diagnostics.map((diagnostic) => (
            <Problem key={JSON.stringify(diagnostic)} diagnostic={diagnostic} />
          ))}
        </ul>
      )}
    </div>
  );
}
