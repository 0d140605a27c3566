import { Circle, CircleCheck, CircleX, Eye } from 'lucide-preact';
import type { Check, CheckResult } from 'microcade/lessons';
import { paintOn } from '../../screen/plain.ts';
import { sentence } from '../state/notices.ts';

const VALUES_SHOWN = 16;

function Mark({ check, result }: { check: Check; result?: CheckResult }) {
  const [Icon, label] =
    check.kind === 'eye' && !result?.message
      ? [Eye, 'marked by eye']
      : !result
        ? [Circle, 'not checked yet']
        : result.passed
          ? [CircleCheck, 'passed']
          : [CircleX, 'failed'];
  return <Icon size={16} role="img" aria-label={label} class={label} />;
}

function Values({ expected, actual }: NonNullable<CheckResult['values']>) {
  const wrong = expected
    .map((_, index) => index)
    .filter((index) => expected[index] !== actual[index]);
  const rows: [string, (index: number) => number | undefined][] = [
    ['value', (index) => index],
    ['expected', (index) => expected[index]],
    ['actual', (index) => actual[index]],
    [
      'difference',
      (index) => Number(((actual[index] ?? 0) - (expected[index] ?? 0)).toPrecision(6)),
    ],
  ];
  return (
    <table class="data">
      {rows.map(([name, read]) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          {wrong.slice(0, VALUES_SHOWN).map((index) => (
            <td key={index}>{read(index)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

export function CheckRow({
  check,
  result,
  best,
}: {
  check: Check;
  result?: CheckResult;
  best?: number;
}) {
  const figures = { yours: result?.figure, budget: check.most, par: check.par, 'your best': best };
  const known = Object.entries(figures).filter(([, value]) => value !== undefined);
  return (
    <li>
      <Mark check={check} result={result} />
      <div>
        {check.name}
        {known.length > 0 && (
          <p class="hint">
            {known.map(([name, value]) => `${name} ${value?.toLocaleString('en')}`).join(' · ')}
          </p>
        )}
        {result?.message && <p class="hint">{sentence(result.message)}</p>}
        {result?.values && <Values {...result.values} />}
        <div class="comparison">
          {Object.entries(result?.pictures ?? {}).map(([caption, picture]) => (
            <figure key={caption}>
              <canvas ref={paintOn(picture)} class={check.region ? '' : 'whole'} />
              <figcaption>{caption}</figcaption>
            </figure>
          ))}
        </div>
      </div>
    </li>
  );
}
