import { type Interval, Z } from './wilson.js';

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

/** Student's 95% interval for a mean, cut to the range. One value says nothing of the spread, and gets the whole range. */
export function studentInterval({ count, mean, squares }: Moments, [min, max]: readonly [number, number]): Interval {
  const margin = count < 2 ? Infinity : percentileOf(count - 1) * Math.sqrt(squares / (count - 1) / count);
  return { lower: Math.max(min, mean - margin), upper: Math.min(max, mean + margin), confidence: 0.95 };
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
