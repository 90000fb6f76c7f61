import type { EndComponent, Subgraph } from '../graph/subgraph.js';

/**
 * Both seats' guarantees within one component, side by side as in `Guarantees`. They only rise, and never past what the
 * seat's `chosen` choices really get it, so they are bounds at any moment.
 */
export interface Iterate {
  readonly subgraph: Subgraph;
  /** For each choice and seat, what it gains by leaving. */
  readonly gains: Float64Array;
  readonly values: Float64Array;
  readonly chosen: Int32Array;
}

/** A choice gives way only to one that is better by more than this part. One that loops for ever ties, and so is never taken. */
export const ROUNDING = 1e-13;

/** For each choice and seat, what it gains by leaving the component. */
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
  // Where a loss without limit meets a gain without limit, nothing is guaranteed.
  for (let at = 0; at < gains.length; at++) if (Number.isNaN(gains[at])) gains[at] = -Infinity;
  return gains;
}

/** One Gauss-Seidel round of value iteration, for both seats at once. It returns the largest rise. */
export function raiseGuarantees({ subgraph, gains, values, chosen }: Iterate): number {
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

/** With one seat, staying for ever gains nothing: an end component is worth no more than its best way out. */
export function deflate({ subgraph, gains, values }: Iterate, endComponents: readonly EndComponent[]): number {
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
