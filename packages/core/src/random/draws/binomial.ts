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
