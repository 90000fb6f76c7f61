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

const DEFAULT_GAMES = 10_000;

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

/** Why the config's schema refuses these settings, if it does. A path that names no setting throws. */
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

/** The game under some settings, what exact work finds of it, and a way to simulate it where that is not enough. */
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

/** The rate under some settings: exact if the budget allows, and otherwise simulated. */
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
 * How far a simulated figure could rise if its cut-off games were played to their ends, since it counts them as low as
 * can be. The figure is a rate, or a score in the game's own units. A score without limit could move any distance.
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
