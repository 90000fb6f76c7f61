// The options that the exact tools share, their defaults, and the bounds in which the tools report a value.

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

/** What `onProgress` is told about the work so far. */
export interface Progress {
  /** How many unfinished states have been explored. */
  readonly states: number;
  /** The bounds on the score so far. Tools that find no score, such as `prove`, leave them out. */
  readonly score?: Bounds;
}

/** The options that every exact tool takes. */
export interface ExactOptions<T extends GameTypes = GameTypes> {
  /** The state to start from. By default, every state that `setup` can give is used, weighted by its chance. */
  readonly from?: T['state'] | undefined;
  /** How close together the bounds should come. The default is 1e-9. */
  readonly tolerance?: number | undefined;
  /** The most unfinished states to explore. The default is 2,000,000, or fewer if they take over 500 MB to store. */
  readonly maxStates?: number | undefined;
  /**
   * A function that is called every 10,000 states or sooner. Return `false` to stop and keep the bounds so far. There
   * is none by default.
   */
  readonly onProgress?: ((progress: Progress) => unknown) | undefined;
}

const [aCountInWords, isCount] = aCount(1);

/** The validation of `ExactOptions`, for `checkOptions`. */
export const EXACT_OPTIONS: ExpectedOptions = {
  from: anything,
  tolerance: optional(atLeast(0)),
  maxStates: optional([aCountInWords, (value) => value === Infinity || isCount(value)]),
  onProgress: orNone(aFunction),
};

/** The most states that are explored between two calls of `onProgress`. */
export const PROGRESS_EVERY = 10_000;

/** The options' limits, with defaults filled in. */
export interface Limits {
  readonly tolerance: number;
  readonly maxStates: number;
  readonly maxBytes: number;
  /** Returns the bytes of memory outside the state space that also count towards `maxBytes`. */
  readonly otherBytes?: () => number;
}

export function limitsOf({ tolerance = 1e-9, maxStates }: ExactOptions): Limits {
  // Stored words are indexed by signed 32-bit integers, which is why the bytes have a limit in any case.
  return { tolerance, maxStates: maxStates ?? 2_000_000, maxBytes: maxStates === undefined ? 500e6 : 4e9 };
}

/** The options that `evaluate` and `solve` share. */
export interface FractionOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** Whether to explore the whole game and also give the answer as an exact fraction. The default is false. */
  readonly fractions?: boolean | undefined;
}

/** The validation of `FractionOptions`, for `checkOptions`. */
export const FRACTION_OPTIONS: ExpectedOptions = { ...EXACT_OPTIONS, fractions: optional(aBoolean) };

/** A lower and an upper bound between which the true value lies, up to rounding. */
export interface Bounds {
  readonly lower: number;
  readonly upper: number;
}

/** The relative rounding error that any reported value may have without its bounds being widened. */
const RELATIVE_ERROR = 1e-12;

/**
 * Returns a bound on the rounding error that is left when seat 0's highest and lowest scores in these outcomes cancel.
 */
export function cancellationOf(outcomes: Iterable<Outcome>): number {
  let [lowest, highest] = [0, 0];
  for (const { scores } of outcomes) [lowest, highest] = [Math.min(lowest, scores[0]!), Math.max(highest, scores[0]!)];
  return 4 * Number.EPSILON * Math.min(-lowest, highest);
}

/**
 * Returns bounds fit to report: in order, clamped to the range, and widened by `error` if that is large enough to
 * matter.
 */
export function boundsBetween(
  ends: readonly [number, number],
  [min, max]: readonly [number, number],
  error: number,
  tolerance: number,
): Bounds {
  const [lower, upper] = [Math.min(...ends), Math.max(...ends)];
  const matters =
    error > Math.max(tolerance, RELATIVE_ERROR, RELATIVE_ERROR * Math.min(Math.abs(lower), Math.abs(upper)));
  const margin = matters ? error : 0;
  // Adding 0 turns -0 into 0.
  const within = (score: number): number => Math.max(min, Math.min(max, score)) + 0;
  return { lower: within(lower - margin), upper: within(upper + margin) };
}

/** Returns the distance between two bounds, which is 0 if both are the same infinity. */
export function widthOf({ lower, upper }: Bounds): number {
  return lower === upper ? 0 : upper - lower;
}
