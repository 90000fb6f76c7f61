import type { Game, GameTypes } from '../game/game.js';
import type { Text } from '../game/text.js';
import { LOG_LIMITS } from '../storage/json-lines.js';
import { type Match, play } from './match.js';

/**
 * The action to play without asking, if there is one: it is the seat's only legal action, and the text calls it
 * automatic. The seat is the lowest actor unless one is named.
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
  while (match.length <= LOG_LIMITS.steps) {
    const action = automaticAction(match.game, text, match.state);
    const played = action === undefined ? undefined : play(match, action);
    if (!played?.ok) break;
    match = played.match;
  }
  return match;
}
