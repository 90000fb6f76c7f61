import { badOption, checkCount } from '../../engine/check-option.js';
import type { Game, GameTypes, Policy } from '../../engine/game.js';
import { rulesOf, shareOf } from '../../engine/rules.js';
import { checkedState } from '../../engine/successors.js';
import type { Rng } from '../../random/rng.js';
import { randomPolicy } from './random-policy.js';
import { createTable } from './table.js';
import { type Interval, wilson } from './wilson.js';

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
  const rules = rulesOf(game);
  const { policies = [randomPolicy], rng, games = 1000, maxSteps = 1000 } = options;
  checkCount('games', games);
  if (policies.length === 0) throw badOption('policies', 'a list of one policy or more', policies);
  const from = checkedState(rules, "estimate's state", state);
  const tables = policies.map((policy) => createTable<T>(rules, { policy, rng, maxSteps, from }));
  const [min, max] = rules.scoreRange;
  const unscaled = (share: number): number => min + share * (max - min);

  function totalsOf(playGame: (typeof tables)[number], action: unknown): { actor: number; first: number } {
    const totals = { actor: 0, first: 0 };
    for (let index = 0; index < games; index++) {
      const scores = playGame(index, undefined, action).outcome?.scores;
      totals.actor += scores ? shareOf(rules, scores[rules.actor(state)]!) : 0;
      totals.first += scores ? shareOf(rules, scores[0]!) : 0;
    }
    return totals;
  }

  const bestFirst = (a: { actor: number }, b: { actor: number }): number => b.actor - a.actor;
  return game
    .actions(state)
    .map((action) => ({ action, ...tables.map((table) => totalsOf(table, action)).toSorted(bestFirst)[0]! }))
    .toSorted(bestFirst)
    .map(({ action, first }) => {
      const { lower, upper, confidence } = wilson(first, games);
      return {
        action,
        score: unscaled(first / games),
        interval: { lower: unscaled(lower), upper: unscaled(upper), confidence },
      };
    });
}
