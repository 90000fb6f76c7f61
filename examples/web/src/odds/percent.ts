/** An exact chance as a percentage. Only a certain result reads as 100% or 0%, so one near to it takes more digits. */
export function exactPercent(chance: number): string {
  if (chance > 0 && chance < 0.001) return '< 0.1%';
  if (chance <= 0.999 || chance >= 1) return `${(100 * chance).toFixed(1)}%`;
  if (chance > 1 - 1e-9) return '> 99.9999%';
  return `${(Math.floor(1e6 * chance) / 1e4).toFixed(4)}%`;
}

/** A share of simulated games as a whole percentage. It reads as 100% or 0% only if they all ended alike. */
export function estimatedPercent(share: number): string {
  const percent = Math.round(100 * share);
  return `≈ ${share > 0 && share < 1 ? Math.min(99, Math.max(1, percent)) : percent}%`;
}
