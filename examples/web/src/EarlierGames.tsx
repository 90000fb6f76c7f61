import type { ReactElement } from 'react';
import { dispatch } from './state/store.js';
import { type Table, VISITOR } from './state/table.js';
import { MAX_FINISHED } from './state/update.js';

interface Props {
  readonly tables: readonly Table[];
  /** The ids of those that the browser has refused to store. */
  readonly unkept: readonly string[];
}

export function EarlierGames({ tables, unkept }: Props): ReactElement | null {
  if (tables.length === 0) return null;
  return (
    <section aria-label="Earlier games">
      <h2>Earlier games</h2>
      <div className="earlier">
        {tables.map((table) => {
          const { id } = table;
          const title = titleOf(table);
          return (
            <div key={id} className="row">
              <span>
                {title}{' '}
                {unkept.includes(id) && <strong className="bad">Not stored: delete another, or save its log.</strong>}
              </span>
              <button type="button" className="small" onClick={() => dispatch({ type: 'resume', id })}>
                Resume
              </button>
              <button
                type="button"
                className="small"
                onClick={() => confirm(`Delete this game for good?\n${title}`) && dispatch({ type: 'delete', id })}
              >
                Delete
              </button>
            </div>
          );
        })}
      </div>
      <p className="caption">This browser keeps every unfinished game, and the {MAX_FINISHED} latest finished ones.</p>
    </section>
  );
}

function titleOf({ match: { game, state, length }, seed = 'unknown', mapName }: Table): string {
  const outcome = game.outcome(state);
  const standing = outcome ? (outcome.scores[VISITOR] ? 'Won' : 'Lost') : 'Unfinished';
  return `${standing} at step ${length}, seed ${seed}${mapName ? `, on ${mapName}` : ''}`;
}
