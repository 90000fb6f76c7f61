// Plays the actions that a front end need not ask the player about, such as a forced roll. A game marks those actions
// with the `automatic` function of its `Text`.

import type { Game, GameTypes } from '../game/game.js';
import type { Text } from '../game/text.js';
import { MAX_STEPS } from './history.js';
import { type Match, play } from './match.js';

/**
 * Returns a seat's only legal action if the game's text marks that action as automatic, and otherwise `undefined`.
 * `seat` defaults to the lowest-numbered seat that must act.
 */
export function automaticAction<T extends GameTypes>(
  game: Game<T>,
  { automatic }: Text<T>,
  state: T['state'],
  seat?: number,
): T['action'] | undefined {
  if (!automatic) return undefined;
  const actions = seat === undefined ? game.actions(state) : game.actionsOf(state, seat);
  return actions.length === 1 && automatic(actions[0]) ? actions[0] : undefined;
}

/** Plays automatic actions until a seat must choose, one is refused, or the match is too long for a log. */
export function playAutomatic<T extends GameTypes>(from: Match<T>, text: Text<T>): Match<T> {
  let match = from;
  while (match.length <= MAX_STEPS) {
    const action = automaticAction(match.game, text, match.state);
    const played = action === undefined ? undefined : play(match, action);
    if (!played?.ok) break;
    match = played.match;
  }
  return match;
}
