// Who may act in a match, and how. A game's own methods answer the same questions with frozen copies, which cost a host
// more than the rules do. These results may share objects with the rules and the state, so nothing may change them.
import { rulesOf } from 'rollstep/internal';
import type { Match } from 'rollstep/replay';

/** The one empty list, which costs nothing to make or to compare. */
export const NONE: readonly never[] = [];

/** Lists the seats that may act. */
export function actorsOf({ game, state }: Match): readonly number[] {
  const rules = rulesOf(game);
  return rules.outcome(state) ? NONE : rules.actors(state);
}

/** Lists a seat's legal actions, which are none unless it may act. */
export function actionsOf(match: Match, seat: number): readonly unknown[] {
  return actorsOf(match).includes(seat) ? rulesOf(match.game).actions(match.state, seat) : NONE;
}

/** Lists what a seat may do out of turn. */
export function anytimeOf({ game, state }: Match, seat: number): readonly unknown[] {
  const rules = rulesOf(game);
  return rules.namesSeats && !rules.outcome(state) ? rules.anytime(state, seat) : NONE;
}
