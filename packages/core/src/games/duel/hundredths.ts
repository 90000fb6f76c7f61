// Stats have two decimals. They are computed in whole hundredths, so that no float noise reaches a state.

const toHundredths = (stat: number): number => Math.round(stat * 100);

/** Whether a number is a whole count of hundredths. */
export function hasTwoDecimals(stat: number): boolean {
  return toHundredths(stat) / 100 === stat;
}

/** The sum, with two decimals. */
export function plus(a: number, b: number): number {
  return (toHundredths(a) + toHundredths(b)) / 100;
}

/** The difference, with two decimals. */
export function minus(a: number, b: number): number {
  return (toHundredths(a) - toHundredths(b)) / 100;
}

/** Rounded half up. */
export function percentOf(stat: number, percent: number): number {
  return Math.floor((toHundredths(stat) * percent + 50) / 100) / 100;
}
