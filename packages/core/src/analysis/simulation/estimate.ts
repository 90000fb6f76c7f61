import type { Game, GameTypes, Policy } from '../../engine/game.js';
import { aCount, anRng, aPolicy, checkOptions, optional } from '../../engine/options.js';
import { randomPolicy } from '../../engine/random-policy.js';
import { runnerOf } from '../../engine/runner.js';
import { checkedState } from '../../engine/successors.js';
import type { Rng } from '../../random/rng.js';
import { createRun } from './run.js';
import { boundedMeanInterval, type Interval } from './wilson.js';

/** How `estimate` plays on after each action. */
export interface EstimateOptions<T extends GameTypes = GameTypes> {
  /** Ways to play on, each tried for all seats. An action is rated by the one that does best after it. Default: at random. */
  readonly policies?: readonly Policy<T>[] | undefined;
  readonly rng: Rng;
  /** For each action and policy. Default 1,000. */
  readonly games?: number | undefined;
  /** A game is cut off after this many steps, and gets the lowest score. Default 1,000. */
  readonly maxSteps?: number | undefined;
}

/** An action, with seat 0's mean score in games that begin with it. */
export interface Estimate<T extends GameTypes = GameTypes> {
  readonly action: T['action'];
  readonly score: number;
  readonly interval: Interval;
}

/** What `advise` gives, by simulation, for a game too large to solve. The best action for the actor is first. */
export function estimate<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  options: NoInfer<EstimateOptions<T>>,
): Estimate<T>[] {
  const runner = runnerOf(game);
  checkOptions('estimate', options, {
    policies: optional([
      'a list of one policy or more',
      (value) => Array.isArray(value) && value.length > 0 && aPolicy[1](value),
    ]),
    rng: anRng,
    games: optional(aCount(1)),
    maxSteps: optional(aCount(1)),
  });
  const { policies = [randomPolicy], rng, games = 1000, maxSteps = 1000 } = options;
  const from = checkedState(runner, "estimate's state", state);
  const tables = policies.map((policy) => createRun<T>(runner, { policy, rng, maxSteps, from }));
  const [min] = runner.scoreRange;

  function totalsOf(playGame: (typeof tables)[number], action: unknown): Totals {
    const totals = { actor: 0, first: 0, steps: 0 };
    for (let index = 0; index < games; index++) {
      const { outcome, steps } = playGame(index, undefined, action);
      totals.actor += outcome?.scores[runner.actor(from)] ?? min;
      totals.first += outcome?.scores[0] ?? min;
      totals.steps += steps;
    }
    return totals;
  }

  const bestFirst = (a: Totals, b: Totals): number => b.actor - a.actor || a.steps - b.steps;
  return game
    .actions(state)
    .map((action) => ({ action, ...tables.map((table) => totalsOf(table, action)).sort(bestFirst)[0]! }))
    .sort(bestFirst)
    .map(({ action, first }) => {
      const score = Math.max(min, first / games);
      return { action, score, interval: boundedMeanInterval(score, games, runner.scoreRange) };
    });
}

/** Sums over an action's games: the actor's score, seat 0's score, and the steps. */
interface Totals {
  readonly actor: number;
  readonly first: number;
  readonly steps: number;
}
