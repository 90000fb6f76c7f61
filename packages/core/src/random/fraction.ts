/** An exact probability. */
export type Fraction = readonly [top: bigint, bottom: bigint];

/** The sum, in lowest terms. */
export function addFractions([a, b]: Fraction, [c, d]: Fraction): Fraction {
  const [top, bottom] = [a * d + c * b, b * d];
  let [divisor, rest] = [top, bottom];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return [top / divisor, bottom / divisor];
}

/** The nearest number, also where the top and bottom are too large to be numbers themselves. */
export function toNumber([top, bottom]: Fraction): number {
  if (bottom <= Number.MAX_SAFE_INTEGER) return Number(top) / Number(bottom);
  const shift = 4 * (bottom.toString(16).length - top.toString(16).length);
  return (Number((top << BigInt(shift + 80)) / bottom) / 2 ** 80) * 2 ** -shift;
}

/** The ways to choose `k` of `n`. It is rounded once it nears 2^53, and may be Infinity. */
export function binomial(n: number, k: number): number {
  let ways = 1;
  for (let chosen = 0; chosen < k && chosen < n - k; chosen++) ways = (ways * (n - chosen)) / (chosen + 1);
  return ways;
}

/** The same, exactly. */
export function exactBinomial(n: number, k: number): bigint {
  let ways = 1n;
  for (let chosen = 0; chosen < k && chosen < n - k; chosen++) ways = (ways * BigInt(n - chosen)) / BigInt(chosen + 1);
  return ways;
}
