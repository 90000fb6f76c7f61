import { messageOf, RollstepError } from '../../api/errors.js';
import type { Outcome } from '../../game/definition.js';
import type { GameTypes } from '../../game/game.js';
import { frozenCopy } from '../../json/copy.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { derive, type Rng } from '../../random/rng.js';
import { Playout } from '../../runner/playout.js';
import { type Policies, seatPolicies } from '../../runner/policies.js';
import { allowingClones, LazyHistory, partialIf } from '../../runner/policy-context.js';
import type { Runner } from '../../runner/runner.js';
import { aCount, anRng, anything, aPolicy, type ExpectedOptions, optional } from '../../validation/options.js';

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
 * Makes the function that plays game number `index`. It fills `actions` with the game's actions, and
 * plays `opening` in place of the policy's first choice.
 */
export function createRun<T extends GameTypes>(
  runner: Runner,
  { policy, rng, maxSteps = DEFAULT_MAX_STEPS, from }: RunOptions<T>,
): (index: number, actions?: unknown[], opening?: unknown) => Played {
  const [ofGame, ofPolicy] = [new DerivedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const playout = new Playout(runner, seatPolicies(runner, policy), ofGame.dice, ofPolicy.dice);
  const { start } = runner;
  const ofShadow = new DerivedDice(rng);
  let number = 0;
  let shadow: LazyHistory | undefined;

  playout.history = partialIf(from !== undefined, () => {
    if (!shadow) ofShadow.begin(number);
    shadow ??= new LazyHistory(runner, ofShadow.dice, frozenCopy(from));
    return shadow.history(playout.current.seat, playout.notes, playout.current.steps - 1);
  });

  function playGame(index: number, actions?: unknown[], opening?: unknown): Played {
    number = index;
    shadow = undefined;
    ofGame.begin(index);
    ofPolicy.begin(index);
    if (actions) actions.length = 0;
    playout.played = actions;
    playout.current.steps = 0;
    playout.begin(from ?? start(playout.dice));
    if (opening !== undefined) playout.step(opening);
    const outcome = playout.playOn(maxSteps);
    return { state: playout.current.state, steps: playout.current.steps, outcome };
  }

  return (index, actions, opening) => {
    try {
      return allowingClones(playout, () => playGame(index, actions, opening));
    } catch (thrown) {
      const code = thrown instanceof RollstepError ? thrown.code : 'broken-rule';
      throw new RollstepError(code, `In game ${index}, step ${playout.current.steps}: ${messageOf(thrown)}`, {
        cause: thrown,
      });
    }
  };
}
