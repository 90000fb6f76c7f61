import type { ReactElement } from 'react';
import { type Match, timeline } from 'rollstep/replay';
import { exhibitOf } from './games.js';

interface Props {
  readonly match: Match;
  readonly at: number;
  readonly onScrub: (step: number) => void;
}

const json = (value: unknown): string => JSON.stringify(value) ?? 'absent';

export function Timeline({ match, at, onScrub }: Props): ReactElement {
  const { action, draws, changes } = timeline(match, at).next().value!;
  const jump = (label: string, sign: string, step: number): ReactElement => {
    const to = Math.max(0, Math.min(match.length, step));
    return (
      <button type="button" aria-label={label} title={label} aria-disabled={to === at} onClick={() => onScrub(to)}>
        {sign}
      </button>
    );
  };

  return (
    <section aria-label="Timeline">
      <h2>
        Step {at} of {match.length} <span>{at === 0 ? 'setup' : exhibitOf(match.game.id).text.action!(action)}</span>
      </h2>
      <div className="row">
        {jump('Previous step', '‹', at - 1)}
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={match.length}
          value={at}
          onChange={({ target }) => onScrub(target.valueAsNumber)}
        />
        {jump('Next step', '›', at + 1)}
        {jump('Latest step', '»', match.length)}
      </div>
      <div className="facts">
        <Facts title="Draws" rows={draws.map(({ label, value }) => [label, json(value)])} />
        <Facts
          title="Changes"
          rows={changes.map(({ path, before, after }) => [path, `${json(before)} → ${json(after)}`])}
        />
      </div>
    </section>
  );
}

function Facts({
  title,
  rows,
}: {
  readonly title: string;
  readonly rows: readonly (readonly [string, string])[];
}): ReactElement {
  return (
    <table>
      <caption>{title}</caption>
      <tbody>
        {(rows.length > 0 ? rows : [['none', '']]).map(([name, value], index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
