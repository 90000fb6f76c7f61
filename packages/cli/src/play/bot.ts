import { derive, type Policy } from 'rollstep';
import { choose, type Match } from 'rollstep/replay';
import { codeOf } from '../failure.js';

/** A bot's action, legal or not. Its dice are a stream of their own for each step, so a resumed game goes on as it would have. */
export function botAction(match: Match, bot: Policy, seat: number): unknown {
  const chosen: unknown[] = [];
  const noted: Policy = (view, context) => (chosen[0] = bot(view, context));
  try {
    return choose(match, noted, derive(match.rng, 'bot'), { seat });
  } catch (thrown) {
    // The error for an illegal choice shows the whole state, which the people at the screen may not see.
    if (chosen.length > 0 && codeOf(thrown) === 'illegal-action') return chosen[0];
    throw thrown;
  }
}
