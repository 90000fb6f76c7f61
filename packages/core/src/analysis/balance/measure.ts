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
import { rulesOf, shareOf } from '../../engine/rules.js';
import { withInput } from '../../engine/stored-config.js';
import type { RollstepError } from '../../error.js';
import { type Json, readPath, valueAt, withValueAt } from '../../json/json.js';
import { withOverride } from '../../json/override.js';
import type { Rng } from '../../random/rng.js';
import { evaluate } from '../evaluate.js';
import { type SimulateOptions, simulate } from '../simulation/simulate.js';
import type { Simulation } from '../simulation/summary.js';
import { wilson } from '../simulation/wilson.js';

/** The rate of a result under some settings. `lower` and `upper` are bounds if exact, and a 95% interval if simulated. */
export interface Point {
  /** The value of each path. */
  readonly settings: Readonly<Record<string, Json>>;
  readonly method: 'exact' | 'simulated';
  readonly rate: number;
  readonly lower: number;
  readonly upper: number;
  /** The results that play reached, which shows a misspelt `result` for what it is. */
  readonly seen: readonly string[];
}

/** What `sweep` and `tune` measure at each point, and how. */
export interface BalanceOptions<T extends GameTypes = GameTypes> {
  /** The result whose rate is wanted. By default seat 0's mean score, scaled from 0 to 1: its chance to win. */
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
  /** Runs the simulations, for instance on other threads. */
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

const TOLERANCE = 1e-6;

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
  const scaled = (score: number): number => shareOf(rulesOf(game), score);
  const policy = options.policy ?? options.policyFor?.(game);
  if (!policy) throw badOption('policy or policyFor', 'given', policy);

  try {
    const exact = maxStates > 0 && evaluate(game, policy, { maxStates, tolerance: TOLERANCE });
    if (exact && exact.converged) {
      const { lower, upper } =
        result === undefined
          ? { lower: scaled(exact.score.lower), upper: scaled(exact.score.upper) }
          : (Object.hasOwn(exact.results, result) && exact.results[result]) || { lower: 0, upper: TOLERANCE };
      return { settings, method: 'exact', rate: lower, lower, upper, seen: Object.keys(exact.results) };
    }
  } catch (thrown) {
    if ((thrown as Partial<RollstepError> | undefined)?.code !== 'too-many-branches') throw thrown;
  }

  const run = await (options.simulate ?? simulate<T>)(game, { policy, rng, games, maxSteps });
  const count =
    result === undefined
      ? scaled(run.meanScores?.[0] ?? 0) * (run.games - run.cutOff)
      : (run.results[result]?.count ?? 0);
  const { lower, upper } = wilson(count, run.games);
  return { settings, method: 'simulated', rate: count / run.games, lower, upper, seen: Object.keys(run.results) };
}
