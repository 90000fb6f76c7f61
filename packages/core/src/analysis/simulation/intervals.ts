/** Two numbers that probably hold the true value. */
export interface Interval {
  readonly lower: number;
  readonly upper: number;
  readonly confidence: number;
}

/** The 97.5th percentile of the normal distribution. */
export const Z = 1.959963984540054;

/** Wilson's 95% score interval, which stays honest near 0 and 1. For a sum of scores from 0 to 1 it errs on the wide side. */
export function wilson(count: number, games: number): Interval {
  const scale = games + Z * Z;
  const centre = (count + (Z * Z) / 2) / scale;
  const spread = (Z * Math.sqrt(Math.max(0, count * (games - count)) / games + (Z * Z) / 4)) / scale;
  return { lower: count <= 0 ? 0 : centre - spread, upper: count >= games ? 1 : centre + spread, confidence: 0.95 };
}

/** Wilson's interval for a mean of scores within a range. */
export function boundedMeanInterval(mean: number, games: number, [min, max]: readonly [number, number]): Interval {
  // Halves, since the width of the widest range is too large for a number.
  const share = max === min ? 1 : (mean / 2 - min / 2) / (max / 2 - min / 2);
  const { lower, upper, confidence } = wilson(share * games, games);
  const unscaled = (part: number): number => min * (1 - part) + max * part;
  return { lower: unscaled(lower), upper: unscaled(upper), confidence };
}

/** A sample's mean and spread, kept by Welford's method, which loses no digits to a large mean. */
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

/** What an interval needs to know of a sample. */
export type Spread = Pick<Moments, 'count' | 'mean' | 'squares'>;

/** Student's 95% interval for a mean, cut to the range. One value says nothing of the spread, and gets the whole range. */
export function studentInterval({ count, mean, squares }: Spread, [min, max]: readonly [number, number]): Interval {
  const margin = count < 2 ? Infinity : percentileOf(count - 1) * Math.sqrt(squares / (count - 1) / count);
  return { lower: Math.max(min, mean - margin), upper: Math.min(max, mean + margin), confidence: 0.95 };
}

/** Whether a sample looks to be all 0s and 1s. They are the only whole numbers that equal their own squares. */
export function isZeroOrOne({ count, mean, squares }: Spread): boolean {
  const variance = mean * (1 - mean);
  const ones = mean * count;
  return Math.abs(ones - Math.round(ones)) <= 1e-9 * ones && Math.abs(squares / count - variance) <= 1e-9 * variance;
}

/** A 95% interval for a mean, cut to the range: Wilson's for 0s and 1s, where Student's misses rare events, or else Student's. */
export function meanInterval(spread: Spread, [min, max]: readonly [number, number]): Interval {
  if (spread.count < 2 || !isZeroOrOne(spread)) return studentInterval(spread, [min, max]);
  const { lower, upper, confidence } = wilson(Math.round(spread.mean * spread.count), spread.count);
  return { lower: Math.max(min, lower), upper: Math.min(max, upper), confidence };
}

/**
 * A 95% interval for a mean score. It is `meanInterval`, but for two cases in a finite range where that is too narrow and
 * Wilson's is not: the scores are all at the ends, as wins and losses are, or they are all alike.
 */
export function scoreInterval(spread: Spread, range: readonly [number, number]): Interval {
  const [{ count, mean, squares }, [min, max]] = [spread, range];
  if (!Number.isFinite(min) || !Number.isFinite(max)) return meanInterval(spread, range);
  const variance = squares / count;
  // By the Bhatia-Davis inequality, only scores at the ends vary this much.
  const areAtEnds = variance >= (mean - min) * (max - mean) * (1 - 1e-9);
  // Merging leaves rounding in the spread of equal scores.
  const areAlike = Math.sqrt(variance) <= 1e-12 * Math.abs(mean);
  return areAtEnds || areAlike ? boundedMeanInterval(mean, count, range) : meanInterval(spread, range);
}

/** The 97.5th percentile of Student's t for 1 to 5 degrees of freedom, where the series below is too rough. */
const FEW = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582];

/** The Cornish-Fisher series for that percentile, in powers of one over the degrees of freedom. */
const SERIES = [
  Z,
  (Z ** 3 + Z) / 4,
  (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
  (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
  (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92_160,
];

function percentileOf(freedom: number): number {
  return FEW[freedom - 1] ?? SERIES.reduceRight((sum, term) => term + sum / freedom);
}
