import { badOption } from '../engine/check-option.js';
import type { GameTypes, SeenMoment } from '../engine/game.js';
import { isSeat } from '../engine/turn-rules.js';
import { viewStep } from '../engine/view-step.js';
import { framesFrom } from './history.js';
import { checkStep } from './match.js';
import { type Match, openMatch } from './open-match.js';

/**
 * A match as one seat saw it, from step `from` to its latest, and so safe to send to that seat. Seat `null` is a
 * spectator. One who has seen every step may ask from the next, and gets none.
 */
export function viewTimeline<T extends GameTypes>(
  match: Match<T>,
  seat: number | null,
  from = 0,
): readonly SeenMoment<T>[] {
  const { history } = openMatch(match);
  const { rules, latest } = history;
  if (seat !== null && !isSeat(seat, rules.seats))
    throw badOption('seat', `from 0 to ${rules.seats - 1}, or null for a spectator`, seat);
  if (from !== latest.step + 1) checkStep(history, 'from', from);
  return Object.freeze(
    Array.from(framesFrom(history, from), (frame) => viewStep(rules, frame, seat) as unknown as SeenMoment<T>),
  );
}
