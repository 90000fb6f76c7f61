import type { ReactElement } from 'react';
import { timeline } from 'rollstep/replay';
import { exhibitOf } from './games/index.js';
import { dispatch } from './state/store.js';
import type { Table } from './state/table.js';
import { changesOf, drawsOf } from './words.js';

const scrub = (step: number): void => dispatch({ type: 'scrub', step });

export function Timeline({ table: { match, at } }: { readonly table: Table }): ReactElement {
  const { game } = match;
  // A whole moment holds every seat's secrets.
  const moment = game.hidden ? undefined : timeline(match, at).next().value!;
  const jump = (label: string, sign: string, step: number): ReactElement => {
    const to = Math.max(0, Math.min(match.length, step));
    return (
      <button type="button" aria-label={label} title={label} aria-disabled={to === at} onClick={() => scrub(to)}>
        {sign}
      </button>
    );
  };

  return (
    <section aria-label="Timeline">
      <h2>
        Step {at} of {match.length}{' '}
        <span>{at === 0 ? 'setup' : moment && exhibitOf(game.id).text.action!(moment.action)}</span>
      </h2>
      <div className="row">
        {jump('Previous step', '‹', at - 1)}
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={match.length}
          value={at}
          onChange={({ target }) => scrub(target.valueAsNumber)}
        />
        {jump('Next step', '›', at + 1)}
        {jump('Latest step', '»', match.length)}
      </div>
      {moment && (
        <div className="facts">
          <Facts title="Draws" rows={drawsOf(game, moment)} />
          <Facts title="Changes" rows={changesOf(moment)} />
        </div>
      )}
      {at < match.length && <p className="caption">Act to play on from this step. The later steps are kept.</p>}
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
