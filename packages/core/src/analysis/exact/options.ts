import type { GameTypes } from '../../engine/game.js';
import { aCount, aFunction, anything, atLeast, type ExpectedOptions, optional, orNone } from '../../engine/options.js';
import type { Bounds } from './bounds.js';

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
