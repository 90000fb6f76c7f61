import type { Bounds, Distribution } from 'rollstep/analysis';
import { numbersOf } from './bins.js';

/** Bounds on the least value at or below which play ends with the chance `level`. */
export interface Quantile extends Bounds {
  readonly level: number;
}

const LEVELS = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99];
/** A sum of chances that falls short of a level by this much reaches it. */
const ROUNDING = 1e-12;

/** The quantiles of a distribution of numbers. They hold wherever the missing chance lies. */
export function quantilesOf(distribution: Distribution): Quantile[] | null {
  const numbers = numbersOf(distribution);
  if (!numbers) return null;
  const reaching = (level: number): number => {
    if (level <= ROUNDING) return -Infinity;
    let sum = 0;
    return numbers.find(({ chance }) => (sum += chance) >= level - ROUNDING)?.value ?? Infinity;
  };
  return LEVELS.map((level) => ({ level, lower: reaching(level - distribution.missing), upper: reaching(level) }));
}
