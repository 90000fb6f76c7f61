import { badOption } from '../../engine/check-option.js';
import type { Game, GameTypes } from '../../engine/game.js';
import {
  aCount,
  aFunction,
  anRng,
  aPolicy,
  aString,
  type ExpectedOptions,
  optional,
  orNone,
} from '../../engine/options.js';
import type { Policies } from '../../engine/policies.js';
import { withInput } from '../../engine/stored-config.js';
import { readPath, valueAt, withValueAt } from '../../json/json.js';
import { withOverride } from '../../json/override.js';
import type { Rng } from '../../random/rng.js';
import { type SimulateOptions, simulate } from '../simulation/simulate.js';
import type { Simulation } from '../simulation/summary.js';
import { scoreMeasures } from './mean-score.js';
import { exactPoint, isUnbounded, type Point, simulatedPoint } from './point.js';

/** What `sweep` and `tune` measure at each point, and how. */
export interface BalanceOptions<T extends GameTypes = GameTypes> {
  /** The result whose rate is wanted. By default seat 0's mean score, scaled from 0 to 1 if its range is finite. */
  readonly result?: T['result'] | undefined;
  /** Give this, or `policyFor`. */
  readonly policy?: Policies<T> | undefined;
  /** Makes a policy for each point, such as `(game) => solve(game).policy`. */
  readonly policyFor?: ((game: Game<T>) => Policies<T>) | undefined;
  /** Every simulated point uses the same dice, so that luck cancels out of their differences. */
  readonly rng: Rng;
  /** For each simulated point. Default 10,000. */
  readonly games?: number | undefined;
  readonly maxSteps?: number | undefined;
  /** A point is exact if this many states settle it to a millionth. Default 100,000; 0 always simulates. */
  readonly maxStates?: number | undefined;
  /** Called with each point. Return `false` to stop and keep the points so far. */
  readonly onProgress?: ((point: Point) => unknown) | undefined;
  /** Runs the simulations, for instance on other threads. It must take the `measures` that it is given. */
  readonly simulate?:
    | ((game: Game<T>, options: SimulateOptions<T>) => Simulation<T> | Promise<Simulation<T>>)
    | undefined;
}

/** What each of `BalanceOptions` must be. */
export const BALANCE_OPTIONS: ExpectedOptions = {
  result: optional(aString),
  policy: orNone(aPolicy),
  policyFor: orNone(aFunction),
  // Only a simulated point needs it.
  rng: optional(anRng),
  games: optional(aCount(1)),
  maxSteps: optional(aCount(1)),
  maxStates: optional(['a whole number from 0 up', (value) => value === Infinity || aCount(0)[1](value)]),
  onProgress: orNone(aFunction),
  simulate: orNone(aFunction),
};

/** The game with a value at each path. A bad one throws. */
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

/** The rate under some settings: exact if the budget allows, and otherwise simulated. */
export async function measure<T extends GameTypes>(
  base: Game<T>,
  settings: Point['settings'],
  options: BalanceOptions<T>,
): Promise<Point> {
  const { result, rng, games = 10_000, maxSteps, maxStates = 100_000 } = options;
  const game = withSettings(base, settings);
  const policy = options.policy ?? options.policyFor?.(game);
  if (!policy) throw badOption('policy or policyFor', 'given', policy);

  const exact = maxStates > 0 && exactPoint(game, policy, result, maxStates);
  if (exact) return { settings, ...exact };
  const measures = result === undefined && isUnbounded(game) && { measures: scoreMeasures(game) };
  const run = await (options.simulate ?? simulate<T>)(game, { policy, rng, games, maxSteps, ...measures });
  return { settings, ...simulatedPoint(game, run, result) };
}
