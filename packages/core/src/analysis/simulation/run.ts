// Plays the numbered games of a simulation run. A game's dice depend only on the run's Rng and the game's number, so
// games can be played in any order and on any thread.

import { messageOf, RollstepError } from '../../api/errors.js';
import type { Outcome } from '../../game/definition.js';
import type { GameTypes } from '../../game/game.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { derive, type Rng } from '../../random/rng.js';
import { Playout } from '../../runner/playout.js';
import { type Policies, seatPolicies } from '../../runner/policies.js';
import { allowingClones, LazyHistory, markPartialIf } from '../../runner/policy-context.js';
import { playoutRunnerOf, type Runner } from '../../runner/runner.js';
import { aCount, anRng, anything, aPolicy, type ExpectedOptions, optional } from '../../validation/options.js';

/** The options that determine how each game of a simulation run is played. */
export interface RunOptions<T extends GameTypes = GameTypes> {
  /** The policy that plays every seat, or a list with one policy for each seat. */
  readonly policy: Policies<T>;
  /** Game number `i` draws from `derive(rng, i)`, and its policies from `derive(derive(rng, 'policy'), i)`. */
  readonly rng: Rng;
  /** A game is cut off after this many steps. Default 10,000. */
  readonly maxSteps?: number | undefined;
  /** The state from which each game starts. By default, a game starts from its setup. */
  readonly from?: T['state'] | undefined;
}

/** The check that `checkOptions` applies to each of `RunOptions`. */
export const RUN_OPTIONS: ExpectedOptions = {
  policy: aPolicy,
  rng: anRng,
  maxSteps: optional(aCount(1)),
  from: anything,
};

/** The last state and the length of one game. `outcome` is `null` if the game was cut off at `maxSteps`. */
export interface Played {
  readonly state: unknown;
  readonly steps: number;
  readonly outcome: Outcome | null;
}

export const DEFAULT_MAX_STEPS = 10_000;

/**
 * Makes the function that plays game number `index`. If that function is given the array `actions`, it fills the array
 * with the game's actions. If it is given `opening`, it plays that action in place of the policy's first choice.
 */
export function createRun<T extends GameTypes>(
  runner: Runner,
  { policy, rng, maxSteps = DEFAULT_MAX_STEPS, from }: RunOptions<T>,
): (index: number, actions?: unknown[], opening?: unknown) => Played {
  const [gameDice, policyDice] = [new DerivedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const playoutRunner = playoutRunnerOf(runner);
  const playout = new Playout(playoutRunner, seatPolicies(runner, policy), gameDice.dice, policyDice.dice);
  const { start } = playoutRunner;
  const { script } = runner;
  const historyDice = new DerivedDice(rng);
  let gameIndex = 0;
  let lazyHistory: LazyHistory | undefined;

  playout.history = markPartialIf(from !== undefined, () => {
    if (!lazyHistory) historyDice.begin(gameIndex);
    lazyHistory ??= new LazyHistory(runner, historyDice.dice, from);
    return lazyHistory.history(playout.current.seat, playout.notes, playout.current.steps - 1);
  });

  function playGame(index: number, actions?: unknown[], opening?: unknown): Played {
    gameIndex = index;
    lazyHistory = undefined;
    gameDice.begin(index);
    policyDice.begin(index);
    if (actions) actions.length = 0;
    playout.played = actions;
    playout.current.steps = 0;
    playout.begin(start(playout.dice, undefined, from));
    if (opening !== undefined) playout.step(opening);
    const outcome = playout.playOn(maxSteps);
    const { state, steps } = playout.current;
    return { state: script ? script.fromLive(state) : state, steps, outcome };
  }

  return (index, actions, opening) => {
    try {
      return allowingClones(playout, () => playGame(index, actions, opening));
    } catch (thrown) {
      const code = thrown instanceof RollstepError ? thrown.code : 'broken-rule';
      const message = `In game ${index}, step ${playout.current.steps}: ${messageOf(thrown)}`;
      throw new RollstepError(code, message, { cause: thrown });
    }
  };
}
