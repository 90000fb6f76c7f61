import type { Outcome } from '../../game/definition.js';
import type { GameTypes } from '../../game/game.js';
import {
  aBoolean,
  aCount,
  aFunction,
  anything,
  atLeast,
  type ExpectedOptions,
  optional,
  orNone,
} from '../../validation/options.js';

/** How far the work has come. `prove` has no score. */
export interface Progress {
  readonly states: number;
  readonly score?: Bounds;
}

/** What every exact tool takes. */
export interface ExactOptions<T extends GameTypes = GameTypes> {
  /** The state to start from. By default every start, weighted by the dice of `setup`. */
  readonly from?: T['state'] | undefined;
  /** How close the bounds should come. Default 1e-9. */
  readonly tolerance?: number | undefined;
  /** The most unfinished states to explore. By default 2,000,000, or fewer if they take over 500 MB to store. */
  readonly maxStates?: number | undefined;
  /** Called every 10,000 states or sooner. Return `false` to stop and keep the bounds so far. */
  readonly onProgress?: ((progress: Progress) => unknown) | undefined;
}

const [aCountInWords, isCount] = aCount(1);

export const EXACT_OPTIONS: ExpectedOptions = {
  from: anything,
  tolerance: optional(atLeast(0)),
  maxStates: optional([aCountInWords, (value) => value === Infinity || isCount(value)]),
  onProgress: orNone(aFunction),
};

export const PROGRESS_EVERY = 10_000;

/** The options' limits, with defaults filled in. */
export interface Limits {
  readonly tolerance: number;
  readonly maxStates: number;
  readonly maxBytes: number;
  /** Memory outside the state space that counts towards `maxBytes`. */
  readonly otherBytes?: () => number;
}

export function limitsOf({ tolerance = 1e-9, maxStates }: ExactOptions): Limits {
  // Stored words are indexed by signed 32-bit integers, which is why the bytes have a limit in any case.
  return { tolerance, maxStates: maxStates ?? 2_000_000, maxBytes: maxStates === undefined ? 500e6 : 4e9 };
}

/** What `evaluate` and `solve` take. */
export interface FractionOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** Whether to explore the whole game, and prove the answer as a fraction too. Default false. */
  readonly fractions?: boolean | undefined;
}

/** What each of those must be. */
export const FRACTION_OPTIONS: ExpectedOptions = { ...EXACT_OPTIONS, fractions: optional(aBoolean) };

/** Two numbers that hold the true value, up to rounding. */
export interface Bounds {
  readonly lower: number;
  readonly upper: number;
}

/** The part of a value that rounding may be expected to reach. */
const DIGITS = 1e-12;

/** The most that rounding leaves behind when the highest and the lowest of these scores cancel out. */
export function cancellationOf(outcomes: Iterable<Outcome>): number {
  let [lowest, highest] = [0, 0];
  for (const { scores } of outcomes) [lowest, highest] = [Math.min(lowest, scores[0]!), Math.max(highest, scores[0]!)];
  return 4 * Number.EPSILON * Math.min(-lowest, highest);
}

/** Bounds as they are reported: in order, within the range, and widened by `error` if that is large enough to matter. */
export function boundsBetween(
  ends: readonly [number, number],
  [min, max]: readonly [number, number],
  error: number,
  tolerance: number,
): Bounds {
  const [lower, upper] = [Math.min(...ends), Math.max(...ends)];
  const matters = error > Math.max(tolerance, DIGITS, DIGITS * Math.min(Math.abs(lower), Math.abs(upper)));
  const margin = matters ? error : 0;
  // Adding 0 turns -0 into 0.
  const within = (score: number): number => Math.max(min, Math.min(max, score)) + 0;
  return { lower: within(lower - margin), upper: within(upper + margin) };
}

/** How far apart bounds are. Both may be at the same infinity. */
export function widthOf({ lower, upper }: Bounds): number {
  return lower === upper ? 0 : upper - lower;
}
