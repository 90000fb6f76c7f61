import type { Outcome } from '../../engine/definition.js';
import type { GameTypes } from '../../engine/game.js';
import { aCount, anRng, anything, aPolicy, type ExpectedOptions, optional } from '../../engine/options.js';
import { askPolicy, type Policies, seatPolicies } from '../../engine/policies.js';
import type { Runner } from '../../engine/runner.js';
import { messageOf, RollstepError } from '../../error.js';
import { copy } from '../../json/copy.js';
import { DerivedDice } from '../../random/derived.js';
import { derive, type Rng } from '../../random/rng.js';

/** What decides each game of a run. */
export interface RunOptions<T extends GameTypes = GameTypes> {
  readonly policy: Policies<T>;
  /** Game number `i` draws from `derive(rng, i)`, and its policies from `derive(derive(rng, 'policy'), i)`. */
  readonly rng: Rng;
  /** A game is cut off after this many steps. Default 10,000. */
  readonly maxSteps?: number | undefined;
  /** The state to start from, in place of the setup. */
  readonly from?: T['state'] | undefined;
}

export const RUN_OPTIONS: ExpectedOptions = {
  policy: aPolicy,
  rng: anRng,
  maxSteps: optional(aCount(1)),
  from: anything,
};

export interface Played {
  readonly state: unknown;
  readonly steps: number;
  readonly outcome: Outcome | null;
}

export const DEFAULT_MAX_STEPS = 10_000;

/**
 * Makes the function that plays game number `index`. It adds the game's actions to `actions`, and
 * plays `opening` in place of the policy's first choice.
 */
export function createPlayout<T extends GameTypes>(
  runner: Runner,
  { policy, rng, maxSteps = DEFAULT_MAX_STEPS, from }: RunOptions<T>,
): (index: number, actions?: unknown[], opening?: unknown) => Played {
  const policies = seatPolicies(runner, policy);
  const [ofGame, ofPolicy] = [new DerivedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const [dice, policyDice] = [ofGame.dice, ofPolicy.dice];

  return (index, actions, opening) => {
    ofGame.begin(index);
    ofPolicy.begin(index);
    let steps = 0;
    try {
      let state = runner.copy.run(from ?? runner.start(dice));
      let outcome = runner.outcome(state);
      for (; !outcome && steps < maxSteps; outcome = runner.outcome(state)) {
        steps++;
        const next = runner.copy.run(state);
        const seat = runner.actor(state);
        const action =
          steps === 1 && opening !== undefined
            ? opening
            : askPolicy(runner, policies[seat]!, state, next, seat, policyDice);
        actions?.push(copy(action));
        runner.apply(next, runner.copyAction.run(action), dice, seat);
        state = next;
      }
      return { state, steps, outcome };
    } catch (thrown) {
      const code = thrown instanceof RollstepError ? thrown.code : 'broken-rule';
      throw new RollstepError(code, `In game ${index}, step ${steps}: ${messageOf(thrown)}`, { cause: thrown });
    }
  };
}
