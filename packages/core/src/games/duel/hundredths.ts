// Fixed-point arithmetic for the duel's stats, which have two decimals. Stats are computed in whole hundredths, so that
// floating-point error never reaches a state.

const toHundredths = (stat: number): number => Math.round(stat * 100);

/** Whether a number is a whole count of hundredths. */
export function hasTwoDecimals(stat: number): boolean {
  return toHundredths(stat) / 100 === stat;
}

/** Adds two stats, keeping exactly two decimals. */
export function plus(a: number, b: number): number {
  return (toHundredths(a) + toHundredths(b)) / 100;
}

/** Subtracts stat `b` from stat `a`, keeping exactly two decimals. */
export function minus(a: number, b: number): number {
  return (toHundredths(a) - toHundredths(b)) / 100;
}

/** Returns a percentage of a stat, rounded half up to two decimals. */
export function percentOf(stat: number, percent: number): number {
  return Math.floor((toHundredths(stat) * percent + 50) / 100) / 100;
}
