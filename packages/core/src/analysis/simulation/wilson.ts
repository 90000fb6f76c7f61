/** Two numbers that probably hold the true value. */
export interface Interval {
  readonly lower: number;
  readonly upper: number;
  readonly confidence: number;
}

/** The 97.5th percentile of the normal distribution. */
const Z = 1.959963984540054;

/** Wilson's 95% score interval, which stays honest near 0 and 1. For a sum of scores from 0 to 1 it errs on the wide side. */
export function wilson(count: number, games: number): Interval {
  const scale = games + Z * Z;
  const centre = (count + (Z * Z) / 2) / scale;
  const spread = (Z * Math.sqrt(Math.max(0, count * (games - count)) / games + (Z * Z) / 4)) / scale;
  return { lower: count <= 0 ? 0 : centre - spread, upper: count >= games ? 1 : centre + spread, confidence: 0.95 };
}
