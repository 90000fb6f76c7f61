// 95% confidence intervals for rates and means: the score interval of Wilson (1927) and the t interval of Student
// (1908). Both assume independent samples. Student's also assumes that the sample mean is close to normally
// distributed.

/** A confidence interval: `lower` to `upper` holds the true value in a share `confidence` of all samples. */
export interface Interval {
  readonly lower: number;
  readonly upper: number;
  readonly confidence: number;
}

/** The 97.5th percentile of the normal distribution. */
const Z = 1.959963984540054;

/**
 * Wilson's 95% score interval for a rate, which stays accurate near 0 and 1. If `count` is a sum of scores from 0 to 1,
 * the interval is wider than it needs to be.
 */
export function wilson(count: number, games: number): Interval {
  const scale = games + Z * Z;
  const centre = (count + (Z * Z) / 2) / scale;
  const spread = (Z * Math.sqrt(Math.max(0, count * (games - count)) / games + (Z * Z) / 4)) / scale;
  return { lower: count <= 0 ? 0 : centre - spread, upper: count >= games ? 1 : centre + spread, confidence: 0.95 };
}

/** Wilson's interval for a mean of scores within a range. */
export function boundedMeanInterval(mean: number, games: number, [min, max]: readonly [number, number]): Interval {
  // The terms are halved because `max - min` could overflow to infinity.
  const share = max === min ? 1 : (mean / 2 - min / 2) / (max / 2 - min / 2);
  const { lower, upper, confidence } = wilson(share * games, games);
  const unscaled = (part: number): number => min * (1 - part) + max * part;
  return { lower: unscaled(lower), upper: unscaled(upper), confidence };
}

/**
 * A sample's running mean and spread, updated by Welford's method (1962), which stays precise when the mean is large.
 */
export class Moments {
  count = 0;
  mean = 0;
  /** The sum of the squared distances from the mean. */
  squares = 0;

  add(value: number, times = 1): void {
    if (times === 0) return;
    const distance = value - this.mean;
    this.count += times;
    this.mean += distance * (times / this.count);
    this.squares += times * distance * (value - this.mean);
  }
}

/** The size, mean and sum of squared deviations of a sample, from which an interval is computed. */
export type Spread = Pick<Moments, 'count' | 'mean' | 'squares'>;

/**
 * Student's 95% interval for a mean, clamped to the range. A sample of one value has no known spread, so it gets the
 * whole range.
 */
export function studentInterval({ count, mean, squares }: Spread, [min, max]: readonly [number, number]): Interval {
  const margin = count < 2 ? Infinity : tPercentile(count - 1) * Math.sqrt(squares / (count - 1) / count);
  return { lower: Math.max(min, mean - margin), upper: Math.min(max, mean + margin), confidence: 0.95 };
}

/**
 * Whether a sample's mean and variance match those of a sample of only 0s and 1s, which are the only numbers that equal
 * their own squares.
 */
export function isZeroOrOne({ count, mean, squares }: Spread): boolean {
  const variance = mean * (1 - mean);
  const ones = mean * count;
  return Math.abs(ones - Math.round(ones)) <= 1e-9 * ones && Math.abs(squares / count - variance) <= 1e-9 * variance;
}

/**
 * Returns a 95% interval for a mean, clamped to the range. A sample of 0s and 1s gets Wilson's interval, because
 * Student's is too narrow for rare events. Any other sample gets Student's.
 */
export function meanInterval(spread: Spread, [min, max]: readonly [number, number]): Interval {
  if (spread.count < 2 || !isZeroOrOne(spread)) return studentInterval(spread, [min, max]);
  const { lower, upper, confidence } = wilson(Math.round(spread.mean * spread.count), spread.count);
  return { lower: Math.max(min, lower), upper: Math.min(max, upper), confidence };
}

/**
 * Returns a 95% interval for a mean score. This is `meanInterval`, except in two cases in a finite range, where that
 * interval is too narrow and Wilson's is used: when every score is the minimum or the maximum, as wins and losses are,
 * and when all the scores are equal.
 */
export function scoreInterval(spread: Spread, range: readonly [number, number]): Interval {
  const [{ count, mean, squares }, [min, max]] = [spread, range];
  if (!Number.isFinite(min) || !Number.isFinite(max)) return meanInterval(spread, range);
  const variance = squares / count;
  // By the Bhatia-Davis inequality, the variance reaches this bound only if every score is the minimum or the maximum.
  const areAtEnds = variance >= (mean - min) * (max - mean) * (1 - 1e-9);
  // After a merge, equal scores can have a tiny variance that is only rounding error.
  const areAlike = Math.sqrt(variance) <= 1e-12 * Math.abs(mean);
  return areAtEnds || areAlike ? boundedMeanInterval(mean, count, range) : meanInterval(spread, range);
}

/** The 97.5th percentile of Student's t for 1 to 5 degrees of freedom, where `T_SERIES` is not accurate enough. */
const T_TABLE = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582];

/** The Cornish-Fisher series for the 97.5th percentile of Student's t, in powers of one over the degrees of freedom. */
const T_SERIES = [
  Z,
  (Z ** 3 + Z) / 4,
  (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
  (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
  (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92_160,
];

function tPercentile(freedom: number): number {
  return T_TABLE[freedom - 1] ?? T_SERIES.reduceRight((sum, term) => term + sum / freedom);
}
