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
