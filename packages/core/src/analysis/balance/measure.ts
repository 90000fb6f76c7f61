// What `sweep`, `tune`, `fit` and `sensitivity` share: their options, and measuring a game under one combination of
// settings. A measurement is exact if the game is small enough, and simulated otherwise.

import type { RollstepError } from '../../api/errors.js';
import { withOverride } from '../../game/config.js';
import type { Game, GameTypes } from '../../game/game.js';
import { withInput } from '../../game/stored-config.js';
import { readPath, valueAt, withValueAt } from '../../json/tree.js';
import type { Rng } from '../../random/rng.js';
import { type Policies, type Warned, warningsFrom } from '../../runner/policies.js';
import {
  aCount,
  aFunction,
  anRng,
  aPolicy,
  aString,
  badOption,
  type ExpectedOptions,
  optional,
  orNone,
} from '../../validation/options.js';
import type { Evaluation } from '../exact/evaluate.js';
import { type SimulateOptions, simulate } from '../simulation/simulate.js';
import type { Simulation } from '../simulation/summary.js';
import { exactPoint, isUnbounded, type Point, scoreMeasures, simulatedPoint, tryEvaluate } from './point.js';

/** What the balance tools measure at each point, and how. */
export interface BalanceOptions<T extends GameTypes = GameTypes> {
  /**
   * The result whose rate is measured. By default, the tools measure seat 0's mean score, scaled from 0 to 1 if its
   * range is finite.
   */
  readonly result?: T['result'] | undefined;
  /** The policy that plays at every point. Either `policy` or `policyFor` is required. */
  readonly policy?: Policies<T> | undefined;
  /** Makes a policy for each point, such as `(game) => solve(game).policy`. */
  readonly policyFor?: ((game: Game<T>) => Policies<T>) | undefined;
  /** Every simulated point uses the same dice, so that luck cancels out of their differences. */
  readonly rng: Rng;
  /** The number of games to play for each simulated point. Default 10,000. */
  readonly games?: number | undefined;
  /** A simulated game is cut off after this many steps. Default 10,000. */
  readonly maxSteps?: number | undefined;
  /**
   * The most states to explore for an exact answer. A point is simulated if its bounds are then still more than a
   * millionth apart. Default 100,000; 0 always simulates.
   */
  readonly maxStates?: number | undefined;
  /** Called with each point. Return `false` to stop and keep the points so far. */
  readonly onProgress?: ((point: Point) => unknown) | undefined;
  /**
   * Replaces the built-in `simulate`, for instance to use other threads. It must record the `measures` that it is
   * given.
   */
  readonly simulate?:
    | ((game: Game<T>, options: SimulateOptions<T>) => Simulation<T> | Promise<Simulation<T>>)
    | undefined;
}

const DEFAULT_GAMES = 10_000;

/** The check that `checkOptions` applies to each of `BalanceOptions`. */
export const BALANCE_OPTIONS: ExpectedOptions = {
  result: optional(aString),
  policy: orNone(aPolicy),
  policyFor: orNone(aFunction),
  // An Rng is needed only if a point has to be simulated.
  rng: optional(anRng),
  games: optional(aCount(1)),
  maxSteps: optional(aCount(1)),
  maxStates: optional(['a whole number from 0 up', (value) => value === Infinity || aCount(0)[1](value)]),
  onProgress: orNone(aFunction),
  simulate: orNone(aFunction),
};

/**
 * Returns the game with each config path set to its value in `settings`. An unknown path or an invalid value throws.
 */
export function withSettings<T extends GameTypes>(game: Game<T>, settings: Point['settings']): Game<T> {
  let config: unknown = game.config;
  let overrides: unknown = {};
  for (const [path, value] of Object.entries(settings)) {
    const keys = readPath(path);
    if (keys.length === 0 || valueAt(config, keys) === undefined)
      throw badOption('A path to vary', `a setting of ${game.id}`, path);
    config = withValueAt(config, keys, value);
    overrides = withOverride(overrides, game.config, keys, value);
  }
  return withInput(game, overrides);
}

/**
 * Returns the reason why the config's schema refuses the settings, or `undefined` if it accepts them. An unknown path
 * throws.
 */
export function refusalOf<T extends GameTypes>(game: Game<T>, settings: Point['settings']): string | undefined {
  try {
    withSettings(game, settings);
    return undefined;
  } catch (thrown) {
    if ((thrown as Partial<RollstepError> | undefined)?.code === 'invalid-config') return (thrown as Error).message;
    throw thrown;
  }
}

/** The options that say how a point is measured. */
export type MeasureOptions<T extends GameTypes> = Omit<BalanceOptions<T>, 'onProgress'>;

/**
 * Applies the settings, and returns the resulting game, its exact evaluation, and a function that simulates it in case
 * the evaluation is not precise enough.
 */
export function methodsAt<T extends GameTypes>(
  base: Game<T>,
  settings: Point['settings'],
  options: MeasureOptions<T>,
): {
  game: Game<T>;
  exact: Evaluation | undefined;
  simulated: (forScore: boolean) => Promise<Simulation<T>>;
  warned: () => Warned;
} {
  const { rng, games = DEFAULT_GAMES, maxSteps, maxStates = 100_000 } = options;
  const game = withSettings(base, settings);
  const policy = options.policy ?? options.policyFor?.(game);
  if (!policy) throw badOption('policy or policyFor', 'given', policy);
  return {
    game,
    exact: maxStates > 0 ? tryEvaluate(game, policy, maxStates) : undefined,
    warned: () => warningsFrom([policy].flat()),
    async simulated(forScore) {
      const measures = forScore && isUnbounded(game) && { measures: scoreMeasures(game) };
      return (options.simulate ?? simulate<T>)(game, { policy, rng, games, maxSteps, ...measures });
    },
  };
}

/** Measures the rate under the given settings: exactly if `maxStates` allows, and otherwise by simulation. */
export async function measure<T extends GameTypes>(
  base: Game<T>,
  settings: Point['settings'],
  options: MeasureOptions<T>,
): Promise<Point> {
  const { result } = options;
  const { game, exact, simulated, warned } = methodsAt(base, settings, options);
  const point = exactPoint(game, exact, result) ?? simulatedPoint(game, await simulated(result === undefined), result);
  return { settings, ...point, ...warned() };
}

/**
 * Returns how far a simulated figure could rise if its cut-off games were played to their ends, since the figure gives
 * those games the lowest possible value. The figure is a rate or, if `isScore`, a score in the game's own units. For an
 * unbounded score, the answer is infinite.
 */
export function cutOffDoubt<T extends GameTypes>(
  base: Game<T>,
  { settings, cutOff }: Pick<Point, 'settings' | 'cutOff'>,
  { games = DEFAULT_GAMES }: Pick<BalanceOptions<T>, 'games'>,
  isScore: boolean,
): number {
  if (!cutOff) return 0;
  const [min, max] = isScore ? withSettings(base, settings).scoreRange : [0, 1];
  return (cutOff / games) * (max - min);
}
