// What bounds prove about which action is best, in one state or in several.
import type { Advice } from 'rollstep/analysis';
import { canonical } from 'rollstep/internal';

/** Actions, each as its canonical JSON. */
export interface Verdict {
  /** Those that are not proved worse than another. */
  readonly possible: readonly string[];
  /** Those that are proved as good as any other. */
  readonly proved: readonly string[];
  /** Whether there was only one action. */
  readonly forced: boolean;
}

/** Scores that differ by this part may be equal, but for rounding. */
const ROUNDING = 1e-12;

const reaches = (a: number, b: number): boolean =>
  a >= b || (Number.isFinite(b) && b - a <= ROUNDING * Math.max(1, Math.abs(b)));

/** The verdict in one state. Scores are seat 0's, so the other seat wants them low. */
export function verdictOf(advice: readonly Advice[], seat: number): Verdict {
  const rated = advice.map(({ action, score: { lower, upper } }) => ({
    key: canonical(action),
    least: seat === 0 ? lower : -upper,
    most: seat === 0 ? upper : -lower,
  }));
  const assured = rated.reduce((best, { least }) => Math.max(best, least), -Infinity);
  const possible = rated.filter(({ most }) => reaches(most, assured));
  const proved = possible.filter((one) => possible.every((other) => other === one || reaches(one.least, other.most)));
  return { possible: possible.map(({ key }) => key), proved: proved.map(({ key }) => key), forced: rated.length === 1 };
}

/** What holds in the states of both. States that leave no choice count only where there are no others. */
export function joinVerdicts(a: Verdict | undefined, b: Verdict): Verdict {
  if (!a) return b;
  if (a.forced !== b.forced) return a.forced ? b : a;
  return {
    possible: a.possible.filter((key) => b.possible.includes(key)),
    proved: a.proved.filter((key) => b.proved.includes(key)),
    forced: a.forced,
  };
}

/** The action that is proved best, unless another may be as good: one that only ties may be a way to stall for ever. */
export function soleBest({ possible, proved }: Verdict): string | undefined {
  return possible.length === 1 ? proved[0] : undefined;
}
