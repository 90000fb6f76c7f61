import type { Cycle } from './cycle.js';

/** What may be spent on one cycle: some sweeps first, then an outright solution, then more sweeps. */
export interface Effort {
  /** Multiplications, for solving outright. */
  readonly outright: number;
  /** Edges visited, over all the later sweeps. */
  readonly edgeVisits: number;
}

/** While there are states left to explore. */
export const QUICK: Effort = { outright: 5e6, edgeVisits: 0 };

/** Once exploring can do no more. */
export const THOROUGH: Effort = { outright: 1e8, edgeVisits: 2e9 };

/** Enough for a cycle that play soon leaves, and fewer for one with millions of edges. */
export function firstSweeps(cycle: Cycle): number {
  return Math.min(150, 5e8 / cycle.target.length);
}
