import { type Match, stateAt, timeline } from 'rollstep/replay';

/**
 * The seat to ask next: the lowest actor, unless the last step kept others waiting, and then the next of those round the
 * table. So no seat waits for ever, and a resumed game keeps its order.
 */
export function nextSeat(match: Match): number {
  const { game, length } = match;
  const actors = game.actors(match.state);
  if (actors.length === 1 || length === 0) return actors[0]!;
  const last = timeline(match, length).next().value!.seat!;
  const waiting = game.actors(stateAt(match, length - 1)).filter((seat) => seat !== last && actors.includes(seat));
  return waiting.find((seat) => seat > last) ?? waiting[0] ?? actors[0]!;
}
