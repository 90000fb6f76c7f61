import type { Cycle } from './cycle.js';

/** How much more work may be done, in multiplications. */
export interface Budget {
  left: number;
}

/** A Markov chain, solved. Play that never leaves the cycle is worth 0, and its visits are not counted. */
export interface Solved {
  /** Each node's expected total of `gains`, which it gets on every visit. */
  values(gains: Float64Array): Float64Array;
  /** How often each node is visited, given what flows into each. */
  visits(inflow: Float64Array): Float64Array;
}

/** A node as it was when it was removed. `moves` is its chance of not coming straight back. */
interface Removed {
  readonly node: number;
  readonly moves: number;
  readonly to: readonly (readonly [number, number])[];
  readonly from: readonly (readonly [number, number])[];
}

/** What removing a node costs besides its multiplications, which also bounds the memory taken. */
const NODE_COST = 100;

/**
 * Solves the chain in which each node makes its `chosen` choice, by removing nodes one at a time (Grassmann, Taksar
 * and Heyman). It never subtracts, so it stays accurate where iteration would need 2^100 sweeps. Nodes with few
 * neighbours go first, which keeps the chain sparse. It returns nothing if the budget runs out.
 */
export function eliminate(cycle: Cycle, chosen: Int32Array, budget: Budget): Solved | undefined {
  if ((budget.left -= NODE_COST * cycle.size) < 0) return undefined;
  const leak = Array.from(chosen, (choice) => cycle.leak[choice]!);
  const canLeave = leak.map((chance) => chance > 0);
  const out = Array.from(chosen, () => new Map<number, number>());
  const into = Array.from(chosen, () => new Set<number>());

  function link(from: number, to: number, chance: number): void {
    if (from === to) return;
    out[from]!.set(to, (out[from]!.get(to) ?? 0) + chance);
    into[to]!.add(from);
  }
  for (const [node, choice] of chosen.entries()) {
    for (let edge = cycle.firstEdge[choice]!; edge < cycle.firstEdge[choice + 1]!; edge++)
      link(node, cycle.target[edge]!, cycle.chance[edge]!);
  }

  let underflow = false;
  function remove(node: number): Removed {
    const to = [...out[node]!];
    const from = Array.from(into[node]!, (other) => [other, out[other]!.get(node)!] as const);
    const moves = to.reduce((sum, [, chance]) => sum + chance, leak[node]!);
    const leaks = moves === 0 ? 1 : leak[node]! / moves;
    for (const [next] of to) into[next]!.delete(node);
    for (const [previous, arrives] of from) {
      out[previous]!.delete(node);
      leak[previous]! += arrives * leaks;
      canLeave[previous] ||= canLeave[node]! || to.length === 0;
      for (const [next, chance] of to) link(previous, next, arrives * (chance / moves));
    }
    // A way out too unlikely for a number would pass for no way out.
    underflow ||= moves < 1e-290 && (canLeave[node]! || to.length > 0);
    return { node, moves, to, from };
  }

  const removed: Removed[] = [];
  let left = [...chosen.keys()];
  for (let limit = 4; left.length > 0; ) {
    const kept: number[] = [];
    for (const node of left) {
      const cost = into[node]!.size * out[node]!.size;
      if (cost > limit) kept.push(node);
      else if ((budget.left -= cost) < 0) return undefined;
      else removed.push(remove(node));
    }
    if (kept.length > 0.95 * left.length) limit *= 1.5;
    left = kept;
  }
  if (underflow) return undefined;
  return {
    values: (gains) => substitute(removed, gains, 'from', 'to'),
    visits: (inflow) => substitute(removed, inflow, 'to', 'from'),
  };
}

/** Forward and back substitution. Values and visits are the same sums along opposite directions. */
function substitute(
  removed: readonly Removed[],
  given: Float64Array,
  forward: 'from' | 'to',
  back: 'from' | 'to',
): Float64Array {
  const result = given.slice();
  for (const step of removed) {
    if (step.moves > 0)
      for (const [other, chance] of step[forward]) result[other]! += (chance / step.moves) * result[step.node]!;
  }
  for (const step of removed.toReversed()) {
    const total = step[back].reduce((sum, [other, chance]) => sum + chance * result[other]!, result[step.node]!);
    result[step.node] = step.moves > 0 ? total / step.moves : 0;
  }
  return result;
}
