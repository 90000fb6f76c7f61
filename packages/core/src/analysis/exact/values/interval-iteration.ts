// Interval iteration (Haddad and Monmege, 2014; Brázdil and others, 2014): value iteration that moves a lower and an
// upper bound towards each other, so that the error is known at every moment. End components are handled by deflation
// (Kelmendi, Krämer, Křetínský and Weininger, 2018).
//
// Both bounds are stored as guarantees. Seat 0's guarantee is the lower bound and seat 1's is minus the upper bound, so
// both only rise. The iteration assumes that it starts from valid bounds, which initial-bounds.ts provides.

import type { EndComponent, Subgraph } from '../graph/subgraph.js';

/**
 * The state of interval iteration in one component. Its values only rise, and never pass what a seat really gets by its
 * `chosen` choices, so they are valid bounds at every moment.
 */
export interface Iteration {
  readonly subgraph: Subgraph;
  /** At index `2c + s`, what choice `c` brings seat `s` through its reward and its exits from the component. */
  readonly gains: Float64Array;
  /** At index `2n + s`, the score that seat `s` is known to be able to guarantee from node `n`. */
  readonly values: Float64Array;
  /** For each node, the choice that achieves the guarantee of the seat that acts there. */
  readonly chosen: Int32Array;
}

/**
 * The relative difference that is put down to rounding. A new choice must beat the current one by more than this. A
 * choice that loops for ever can only tie, and so is never adopted.
 */
export const ROUNDING = 1e-13;

/** Computes `gains` for an iteration: each choice's reward plus the expected value of its exits, for both seats. */
export function gainsOf({ leak, exits, reward }: Subgraph, outside: Float64Array): Float64Array {
  const gains = new Float64Array(2 * leak.length);
  for (let exit = 0; exit < exits.choice.length; exit++) {
    const at = 2 * exits.choice[exit]!;
    const next = 2 * exits.target[exit]!;
    gains[at]! += exits.chance[exit]! * outside[next]!;
    gains[at + 1]! += exits.chance[exit]! * outside[next + 1]!;
  }
  for (const [choice, gain] of reward?.entries() ?? []) {
    gains[2 * choice]! += gain;
    gains[2 * choice + 1]! -= gain;
  }
  // NaN comes from adding minus infinity to plus infinity, in which case nothing is guaranteed.
  for (let at = 0; at < gains.length; at++) if (Number.isNaN(gains[at])) gains[at] = -Infinity;
  return gains;
}

/**
 * Runs one round of value iteration for both seats, updating in place (Gauss-Seidel), and returns the largest rise. At
 * each node the acting seat is guaranteed the value of its best choice. The other seat is guaranteed only the value of
 * the choice that is worst for it.
 */
export function raiseGuarantees({ subgraph, gains, values, chosen }: Iteration): number {
  const { size, seat: seats, firstChoice, firstEdge, target, chance } = subgraph;
  let largest = 0;
  let choice = 0;
  let edge = 0;
  for (let node = 0; node < size; node++) {
    const seat = seats[node]!;
    const rival = 1 - seat;
    const kept = chosen[node]!;
    const before = values[2 * node + seat]!;
    let keptValue = before;
    let best = -Infinity;
    let bestChoice = kept;
    let conceded = Infinity;
    for (const endChoice = firstChoice[node + 1]!; choice < endChoice; choice++) {
      let gets = gains[2 * choice + seat]!;
      let concedes = gains[2 * choice + rival]!;
      for (const endEdge = firstEdge[choice + 1]!; edge < endEdge; edge++) {
        const next = 2 * target[edge]!;
        gets += chance[edge]! * values[next + seat]!;
        concedes += chance[edge]! * values[next + rival]!;
      }
      if (!(concedes >= conceded)) conceded = Number.isNaN(concedes) ? -Infinity : concedes;
      if (choice === kept) {
        if (gets > keptValue) keptValue = gets;
      } else if (gets > best) {
        best = gets;
        bestChoice = choice;
      }
    }
    if (best - keptValue > ROUNDING * Math.abs(best)) {
      keptValue = best;
      chosen[node] = bestChoice;
    }
    values[2 * node + seat] = keptValue;
    if (keptValue - before > largest) largest = keptValue - before;
    const rise = conceded - values[2 * node + rival]!;
    if (rise > 0) values[2 * node + rival] = conceded;
    if (rise > largest) largest = rise;
  }
  return largest;
}

/**
 * Lowers the upper bound in each end component to that of its best exit, and returns the largest change. Without
 * deflation, the nodes of an end component would hold up each other's upper bounds for ever. It is valid for one seat
 * only, who gains nothing by staying.
 */
export function deflate({ subgraph, gains, values }: Iteration, endComponents: readonly EndComponent[]): number {
  const { firstEdge, target, chance } = subgraph;
  let largest = 0;
  for (const { nodes, exits } of endComponents) {
    let conceded = Infinity;
    for (const choice of exits) {
      let concedes = gains[2 * choice + 1]!;
      for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
        concedes += chance[edge]! * values[2 * target[edge]! + 1]!;
      conceded = Math.min(conceded, concedes);
    }
    for (const node of nodes) {
      if (!(conceded > values[2 * node + 1]!)) continue;
      largest = Math.max(largest, conceded - values[2 * node + 1]!);
      values[2 * node + 1] = conceded;
    }
  }
  return largest;
}

/** The settings that apply to every component while a graph is solved. */
export interface Settings {
  readonly oneSeat: boolean;
  /** For each seat, its guarantee if play never ends. With `earned`, it applies to endless play that keeps costing. */
  readonly endless: readonly [number, number];
  /** Iteration stops when no value rises by more than this amount in a round. */
  readonly precision: number;
  readonly effort: Effort;
  /** Makes the error to throw when a cycle through the given node can gain score without end. */
  readonly gainsForEver: (node: number) => Error;
}

/** The work that one component may take, after its first iterations have failed to converge. */
export interface Effort {
  /** The most multiplications to spend on solving the component directly. */
  readonly multiplications: number;
  /** The most edges to visit in the iterations that follow a failed direct solution. */
  readonly edgeVisits: number;
}

/** The effort to use while there are states left to explore, since the graph will be solved again. */
export const QUICK: Effort = { multiplications: 5e6, edgeVisits: 0 };

/** The effort to use for the last solution, when exploring cannot narrow the bounds any more. */
export const THOROUGH: Effort = { multiplications: 1e8, edgeVisits: 2e9 };

/**
 * Returns how many rounds to iterate before solving directly: enough for a component that play soon leaves, but fewer
 * if the component has millions of edges.
 */
export function firstIterations({ target }: Subgraph): number {
  return Math.min(150, 5e8 / target.length);
}

/**
 * Returns how many rounds to iterate after a direct solution has failed. Each round can add a rounding error, so the
 * rounds are capped whatever the effort.
 */
export function laterIterations({ target }: Subgraph, { edgeVisits }: Effort): number {
  return Math.min(20_000, edgeVisits / target.length);
}
