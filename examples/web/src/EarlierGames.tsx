import { type ReactElement, useMemo } from 'react';
import { timeline } from 'rollstep/replay';
import { exhibitOf } from './games/index.js';
import { dispatch } from './state/store.js';
import { isSameGame, type Table, VISITOR } from './state/table.js';
import { MAX_FINISHED } from './state/update.js';

interface Props {
  readonly tables: readonly Table[];
  /** The ids of those that the browser has refused to store. */
  readonly unkept: readonly string[];
}

export function EarlierGames({ tables, unkept }: Props): ReactElement | null {
  // Comparing two matches plays them again, so the titles are not worked out afresh at each move.
  const listed = JSON.stringify(tables.map(({ id, match, seed, mapName }) => [id, match.length, seed, mapName]));
  const titles = useMemo(() => titlesOf(tables), [listed]);
  if (tables.length === 0) return null;
  return (
    <section aria-label="Earlier games">
      <h2>Earlier games</h2>
      <div className="earlier">
        {tables.map(({ id }, index) => {
          const title = titles[index];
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

/** A title for each table. Where two would read alike, each says how it differs, or at least has a number. */
function titlesOf(tables: readonly Table[]): string[] {
  const plain = tables.map(titleOf);
  const titles = tables.map((table, index) => {
    const alike = tables.filter((other, at) => other !== table && plain[at] === plain[index]);
    return [plain[index], ...new Set(alike.flatMap((other) => differenceOf(table, other) ?? []))].join(', ');
  });
  return titles.map((title, index) => {
    const before = titles.slice(0, index).filter((other) => other === title).length;
    return before > 0 ? `${title} (${before + 1})` : title;
  });
}

/** The settings of a match if the other has different ones, or else the first action in which they differ. */
function differenceOf({ match }: Table, { match: other }: Table): string | undefined {
  const { text, settingsInWords } = exhibitOf(match.game.id);
  if (!isSameGame(match.game, other.game)) return settingsInWords?.(match.game.config);
  if (match.length === 0) return undefined;
  const theirs = timeline(other, 1);
  for (const { step, action } of timeline(match, 1)) {
    const name = text.action!(action);
    if (name !== text.action!(theirs.next().value!.action)) return `${name} at step ${step}`;
  }
  return undefined;
}

function titleOf({ match: { game, state, length }, seed = 'unknown', mapName }: Table): string {
  const outcome = game.outcome(state);
  const standing = outcome ? (outcome.scores[VISITOR] ? 'Won' : 'Lost') : 'Unfinished';
  return `${standing} at step ${length}, seed ${seed}${mapName ? `, on ${mapName}` : ''}`;
}
