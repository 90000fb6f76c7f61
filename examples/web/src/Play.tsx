import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { Actions } from './Actions.js';
import { Board } from './boards/Board.js';
import { exhibitOf } from './games/index.js';
import { stateOf, type Table, VISITOR } from './state/table.js';
import { recapOf, seenUpTo, tell } from './words.js';

/** The board, what the last action did, and the actions, all as the visitor's seat sees them. */
export function Play({
  table,
  refusal,
}: {
  readonly table: Table;
  readonly refusal: string | undefined;
}): ReactElement {
  const { game } = table.match;
  const { goal, text } = exhibitOf(game.id);
  const state = stateOf(table);
  const outcome = game.outcome(state);
  const latest = seenUpTo(table, 1)[0]!;

  // Another match comes into view, and a field that started it gives the keyboard up, so that the next key is a move.
  const board = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement?.matches('input, select')) board.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [table.id]);

  return (
    <main>
      <section ref={board} aria-label="Board" tabIndex={-1}>
        <p className="goal">{goal}</p>
        <div className="half">
          <Board game={game} moment={latest} />
        </div>
        <div className="half">
          <p className="latest">
            {tell(game, latest)} {recapOf(table, state)} <em>{refusal}</em>
          </p>
          <p role="status" className={outcome ? `outcome ${outcome.scores[VISITOR] ? 'good' : 'bad'}` : 'unseen'}>
            {outcome && text.outcome?.(outcome, state, game.config)}
          </p>
          <Actions table={table} state={state} />
        </div>
      </section>
    </main>
  );
}
