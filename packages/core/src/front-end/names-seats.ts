import type { Game } from '../engine/game.js';
import { rulesOf } from '../engine/rules.js';

/** Whether a game has `actors` or `anytime`, so that a step's seat does not follow from its state. */
export function namesSeats(game: Game): boolean {
  return rulesOf(game).namesSeats;
}
