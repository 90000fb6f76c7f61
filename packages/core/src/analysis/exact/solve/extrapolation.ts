import { type Iterate, raiseGuarantees } from './interval-iteration.js';

/** The part of the way to the guessed limit that is taken, and the slowest rate that is trusted. */
const NEARLY_ALL = 0.9999;
const SLOWEST = 0.99;

/** Room for what `extrapolate` must remember. */
export interface Scratch {
  readonly before: Float64Array;
  readonly guess: Float64Array;
  readonly chosen: Int32Array;
}

/**
 * Aitken's extrapolation. If each round's rises are `rate` times the last's, the limit is known, so this jumps to just
 * short of it. One more round must then raise every value that jumped, which proves them guarantees too. If it does
 * not, all is put back. `before` holds the values before the last round.
 */
export function extrapolate(iterate: Iterate, { before, guess, chosen }: Scratch, rate: number): void {
  const { values } = iterate;
  if (!(rate > 0 && rate < SLOWEST)) return;
  const factor = (NEARLY_ALL * rate) / (1 - rate);
  chosen.set(iterate.chosen);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    values[at] = guess[at] = value === before[at] ? value : value + factor * (value - before[at]!);
    before[at] = value;
  }
  raiseGuarantees(iterate);
  for (let at = 0; at < values.length; at++) {
    if (guess[at] === before[at] || values[at]! - guess[at]! > 4 * Number.EPSILON * Math.abs(guess[at]!)) continue;
    values.set(before);
    iterate.chosen.set(chosen);
    return;
  }
}
