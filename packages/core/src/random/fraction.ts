// Exact fractions and binomial coefficients, for the probabilities of dice results.

/** An exact probability, as a numerator and a denominator. */
export type Fraction = readonly [top: bigint, bottom: bigint];

/** Returns the sum of two fractions, in lowest terms. */
export function addFractions([a, b]: Fraction, [c, d]: Fraction): Fraction {
  const [top, bottom] = [a * d + c * b, b * d];
  let [divisor, rest] = [top, bottom];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return [top / divisor, bottom / divisor];
}

/** Converts a fraction to a number, even if its numerator and denominator are too large to be numbers themselves. */
export function toNumber([top, bottom]: Fraction): number {
  if (bottom <= Number.MAX_SAFE_INTEGER) return Number(top) / Number(bottom);
  const shift = 4 * (bottom.toString(16).length - top.toString(16).length);
  return (Number((top << BigInt(shift + 80)) / bottom) / 2 ** 80) * 2 ** -shift;
}

/**
 * Returns the number of ways to choose `k` of `n` items. The result is rounded once it nears 2^53, and may be
 * `Infinity`.
 */
export function binomial(n: number, k: number): number {
  let ways = 1;
  for (let chosen = 0; chosen < k && chosen < n - k; chosen++) ways = (ways * (n - chosen)) / (chosen + 1);
  return ways;
}

/** Returns the exact number of ways to choose `k` of `n` items, as a bigint. */
export function exactBinomial(n: number, k: number): bigint {
  let ways = 1n;
  for (let chosen = 0; chosen < k && chosen < n - k; chosen++) ways = (ways * BigInt(n - chosen)) / BigInt(chosen + 1);
  return ways;
}
