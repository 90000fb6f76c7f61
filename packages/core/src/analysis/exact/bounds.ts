import type { Outcome } from '../../engine/definition.js';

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
