import { someActions } from '../../engine/policies.js';
import type { Runner } from '../../engine/runner.js';
import { roll } from '../../random/dice.js';
import { createRng } from '../../random/rng.js';
import { unsolvable } from '../exact/unsolvable.js';
import type { Branch, Expander } from './expander.js';

/** A game that is still going after this many steps is taken to go on for ever. */
export const MAX_STEPS = 1000;

const [BATCHES, PROBES] = [5, 8];

/** A tree is refused unbuilt if most batches of probes put it at this many times the budget. A fitting one all but never is. */
const MARGIN = 50;

export function endless({ id }: Runner): Error {
  return unsolvable(`${id} can go on for over ${MAX_STEPS} steps, perhaps for ever, and a game tree needs play to end`);
}

export function tooLarge({ id }: Runner, size: string): Error {
  return unsolvable(`the tree of ${id} has ${size}. Make the game smaller with its settings, or raise maxStates`);
}

/** Refuses at once a tree that is far too large, by Knuth's estimate: along a random path, multiply the numbers of ways on. */
export function checkSize(
  runner: Runner,
  expander: Expander,
  starts: readonly Branch[],
  decides: (seat: number) => boolean,
  maxStates: number,
): void {
  const [means] = roll(createRng('size'), (dice) => {
    function probe(): number {
      let [{ state }, width, size] = [dice.pick(starts), starts.length, 0];
      for (let steps = 0; !runner.outcome(state) && size <= MARGIN * PROBES * maxStates; steps++) {
        const seat = runner.actor(state);
        // What a policy would play here is not known, so the rest is left out of the estimate.
        if (!decides(seat)) return size;
        if (steps === MAX_STEPS) throw endless(runner);
        const actions = someActions(runner, state, seat);
        const branches = expander.after(state, dice.pick(actions), seat);
        [{ state }, size, width] = [dice.pick(branches), size + width, width * actions.length * branches.length];
      }
      return size;
    }
    return Array.from(
      { length: BATCHES },
      () => Array.from({ length: PROBES }, probe).reduce((a, b) => a + b) / PROBES,
    );
  });
  if (means.filter((mean) => mean > MARGIN * maxStates).length > BATCHES / 2)
    throw tooLarge(runner, `far more than ${maxStates} histories`);
}
