// Monte Carlo simulation: `simulate` plays many games with given policies and summarizes them, with confidence
// intervals. Each game has its own dice, derived from its number, so a run can be split into parts and any one game can
// be replayed.

import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import { type Match, play, startMatch } from '../../match/match.js';
import { derive } from '../../random/rng.js';
import { seatPolicies, warningsFrom } from '../../runner/policies.js';
import { checkedStartState, runnerOf } from '../../runner/runner.js';
import {
  aCount,
  aFunction,
  aString,
  badOption,
  checkOptions,
  checkValue,
  namedFunctions,
  optional,
  orNone,
} from '../../validation/options.js';
import { identify } from './identity.js';
import { createRun, RUN_OPTIONS, type RunOptions } from './run.js';
import { type Simulation, Totals } from './summary.js';

/** Which games `simulate` plays, and what it measures. */
export interface SimulateOptions<T extends GameTypes = GameTypes> extends RunOptions<T> {
  /** The number of games to play. */
  readonly games: number;
  /** The number of the first game. Default 0. */
  readonly first?: number | undefined;
  /**
   * Named functions that each take a number from a game's last state. The result gives their statistics. Default: none.
   */
  readonly measures?: Readonly<Record<string, (state: T['state'], config: T['config']) => number>> | undefined;
  /**
   * Returns the name of a game's group, given its last state. The result then has figures for each group, of which
   * there may be up to 10,000. By default, games are not grouped.
   */
  readonly groupBy?: ((state: T['state'], config: T['config']) => string) | undefined;
  /**
   * A name that identifies the run's policies, measures and `groupBy` when parts are merged. By default they are
   * identified by their source text, which can differ between runtimes and builds.
   */
  readonly runName?: string | undefined;
  /** Called after each game. Return `false` to stop and keep the games so far. */
  readonly onProgress?: ((progress: { readonly games: number }) => unknown) | undefined;
}

/** `SimulateOptions` in which a measure may also return booleans. The mean of such a measure is the rate of `true`. */
export interface BooleanMeasureOptions<T extends GameTypes> extends Omit<SimulateOptions<T>, 'measures'> {
  readonly measures?:
    | Readonly<Record<string, (state: T['state'], config: T['config']) => number | boolean>>
    | undefined;
}

/**
 * Plays many games, in constant memory, and returns the rate of each result, the mean scores and the games' lengths.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { simulate } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const { results } = simulate(dragon, { policy: policies.attack, games: 500, rng: createRng(1) });
 * console.log(results.won.count + results.lost.count); // 500
 * ```
 */
export function simulate<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<BooleanMeasureOptions<T>>,
): Simulation<T> {
  const runner = runnerOf(game);
  checkOptions('simulate', options, {
    ...RUN_OPTIONS,
    games: aCount(1),
    first: optional(aCount(0)),
    measures: orNone(namedFunctions),
    groupBy: orNone(aFunction),
    runName: optional(aString),
    onProgress: orNone(aFunction),
  });
  const { policy, games, first = 0, from, groupBy, onProgress } = options;
  checkValue('first + games', first + games, aCount(1));
  const playGame = createRun<T>(runner, { ...options, from: checkedStartState(runner, from) });
  const measures = Object.entries(options.measures ?? {});
  // The last state is mutable, so when several callbacks read it, each gets a copy and cannot see another's writes.
  const needsCopy = measures.length + (groupBy ? 1 : 0) > 1;

  const totals = new Totals();
  /** The names of the measures that returned a boolean in the first game, and so must return one in every game. */
  const booleans = new Set<string>();
  for (let index = first; index < first + games; index++) {
    const { state, steps, outcome } = playGame(index);
    totals.addLength(steps, 1);
    totals.all.addGame(outcome);
    if (groupBy) {
      const group = groupBy(needsCopy ? copy(state) : state, game.config);
      if (typeof group !== 'string') throw badOption(`In game ${index}, what groupBy returns`, 'a string', group);
      totals.tallyOf(group).addGame(outcome);
    }
    for (let at = 0; at < measures.length; at++) {
      const [name, measure] = measures[at]!;
      const given = measure(needsCopy ? copy(state) : state, game.config);
      if (index === first && typeof given === 'boolean') booleans.add(name);
      const isBoolean = booleans.has(name);
      if (isBoolean ? typeof given !== 'boolean' : !Number.isFinite(given))
        throw badOption(`In game ${index}, the measure "${name}"`, isBoolean ? 'a boolean' : 'a finite number', given);
      const value = Number(given);
      totals.addMeasure(name, 1, value, value, value, 0);
    }
    if (onProgress?.({ games: totals.all.games }) === false) break;
  }
  const policies = seatPolicies(runner, policy);
  return totals.summary({
    ...identify<T>(game, policies, options, booleans),
    ranges: [[first, first + totals.all.games]],
    ...warningsFrom(policies),
  });
}

/**
 * Replays game number `index` of a simulation as a match, so that you can write its log or see what happened in it.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { simulate, simulatedMatch } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const options = { policy: policies.attack, rng: createRng(1) };
 * const match = simulatedMatch(dragon, 7, options);
 * console.log(match.length === simulate(dragon, { ...options, first: 7, games: 1 }).meanSteps); // true
 * ```
 */
export function simulatedMatch<T extends GameTypes>(
  game: Game<T>,
  index: number,
  options: NoInfer<Pick<SimulateOptions<T>, 'policy' | 'rng' | 'maxSteps'>>,
): Match<T> {
  checkOptions('simulatedMatch', options, RUN_OPTIONS);
  checkValue('index', index, aCount(0));
  const actions: T['action'][] = [];
  createRun<T>(runnerOf(game), { ...options, from: undefined })(index, actions);
  return actions.reduce<Match<T>>(
    (match, action) => {
      const played = play(match, action);
      if (played.ok) return played.match;
      const problem = `In game ${index}, step ${match.length + 1} was simulated, but cannot be played: ${played.error.message}`;
      throw new RollstepError('broken-rule', `${problem} checkGame will show why.`);
    },
    startMatch(game, derive(options.rng, index)),
  );
}
