import type { Subgraph } from '../graph/subgraph.js';

/** What may be spent on one component: some iterations first, then a direct solution, then more iterations. */
export interface Effort {
  /** Multiplications, for solving directly. */
  readonly multiplications: number;
  /** Edges visited, over all the later iterations. */
  readonly edgeVisits: number;
}

/** While there are states left to explore. */
export const QUICK: Effort = { multiplications: 5e6, edgeVisits: 0 };

/** Once exploring can do no more. */
export const THOROUGH: Effort = { multiplications: 1e8, edgeVisits: 2e9 };

/** Enough for a component that play soon leaves, and fewer for one with millions of edges. */
export function firstIterations({ target }: Subgraph): number {
  return Math.min(150, 5e8 / target.length);
}

/** Each iteration can add a rounding error, so their number has a limit of its own. */
export function laterIterations({ target }: Subgraph, { edgeVisits }: Effort): number {
  return Math.min(20_000, edgeVisits / target.length);
}

/** How a graph is to be solved. */
export interface Settings {
  readonly oneSeat: boolean;
  /** For each seat, its guarantee from play that never ends. With `earned`, from play that keeps paying. */
  readonly endless: readonly [number, number];
  /** Iteration has settled when no value rises by more than this. */
  readonly precision: number;
  readonly effort: Effort;
  /** The error for a cycle through this node that gains without end. */
  readonly gainsForEver: (node: number) => Error;
}
