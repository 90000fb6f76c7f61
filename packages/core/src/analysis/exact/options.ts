import { badOption, checkCount } from '../../engine/check-option.js';
import type { GameTypes } from '../../engine/game.js';

/** Two numbers that hold the true value, up to rounding. */
export interface Bounds {
  readonly lower: number;
  readonly upper: number;
}

/** How far the work has come. `prove` has no score. */
export interface Progress {
  readonly states: number;
  readonly score?: Bounds;
}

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

export const PROGRESS_EVERY = 10_000;

export function limitsOf({ tolerance = 1e-9, maxStates }: ExactOptions): {
  tolerance: number;
  maxStates: number;
  maxBytes: number;
} {
  if (typeof tolerance !== 'number' || !(tolerance >= 0)) throw badOption('tolerance', 'a number from 0 up', tolerance);
  if (maxStates === undefined) return { tolerance, maxStates: 2_000_000, maxBytes: 500e6 };
  // Stored words are indexed by signed 32-bit integers.
  return {
    tolerance,
    maxStates: maxStates === Infinity ? maxStates : checkCount('maxStates', maxStates),
    maxBytes: 4e9,
  };
}
