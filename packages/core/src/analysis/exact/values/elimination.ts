// State elimination for Markov chains: Gaussian elimination in the form of Grassmann, Taksar and Heyman (1985). It
// never subtracts probabilities, so it stays accurate even where iteration would need 2^100 rounds. It assumes that
// play is sure to leave the chain from every node.

import type { Arithmetic } from './arithmetic.js';

/** The work that may still be done, counted in multiplications. */
export interface Budget {
  left: number;
}

type Links<N> = readonly (readonly [node: number, chance: N])[];

/** A node of a Markov chain: its chance of moving to each other node, and of leaving the chain. */
export interface Row<N> {
  readonly to: Links<N>;
  readonly leak: N;
}

/** A Markov chain whose nodes have all been eliminated, ready to answer questions by substitution. */
export interface SolvedChain<N> {
  /** Returns the expected total gain from each node until play leaves, if each visit to node `n` gains `gains[n]`. */
  values(gains: readonly N[]): N[];
  /** Returns the expected number of visits to each node, given the probability that play enters the chain at each. */
  visits(inflow: readonly N[]): N[];
}

/** A node's edges at the moment of its elimination. `moves` is its probability of not returning straight to itself. */
interface Removed<N> {
  readonly node: number;
  readonly moves: N;
  readonly to: Links<N>;
  readonly from: Links<N>;
}

/** The budget that eliminating a node takes besides its multiplications. This charge also limits the memory used. */
export const NODE_COST = 100;

/**
 * Eliminates every node of a chain. Returns `undefined` if the budget runs out, or if some node's probability of moving
 * on is too small to divide by.
 */
export function eliminate<N>(rows: readonly Row<N>[], math: Arithmetic<N>, budget: Budget): SolvedChain<N> | undefined {
  if ((budget.left -= NODE_COST * rows.length) < 0) return undefined;
  const leak = rows.map((row) => row.leak);
  const out = rows.map(() => new Map<number, N>());
  const into = rows.map(() => new Set<number>());

  function link(from: number, to: number, chance: N): void {
    if (from === to) return;
    const known = out[from]!.get(to);
    out[from]!.set(to, known === undefined ? chance : math.add(known, chance));
    if (known === undefined) into[to]!.add(from);
  }
  for (const [node, { to }] of rows.entries()) for (const [next, chance] of to) link(node, next, chance);

  const removed: Removed<N>[] = [];
  /** Eliminates a node, by linking each of its predecessors directly to each of its successors. */
  function remove(node: number): boolean {
    const to = [...out[node]!];
    const from = Array.from(into[node]!, (other) => [other, out[other]!.get(node)!] as const);
    const moves = to.reduce<N>((sum, [, chance]) => math.add(sum, chance), leak[node]!);
    if (math.vanishes(moves)) return false;
    for (const [next] of to) into[next]!.delete(node);
    for (const [previous, arrives] of from) {
      const visits = math.divide(arrives, moves);
      out[previous]!.delete(node);
      leak[previous] = math.add(leak[previous]!, math.multiply(visits, leak[node]!));
      for (const [next, chance] of to) link(previous, next, math.multiply(visits, chance));
    }
    removed.push({ node, moves, to, from });
    return true;
  }

  // Nodes with few neighbours go first (Markowitz's rule), which keeps the chain sparse. The limit on a node's cost
  // rises whenever a pass removes too few nodes.
  let left = [...rows.keys()];
  for (let limit = 4; left.length > 0; ) {
    const kept: number[] = [];
    for (const node of left) {
      const cost = into[node]!.size * out[node]!.size;
      if (cost > limit) kept.push(node);
      else if ((budget.left -= cost) < 0 || !remove(node)) return undefined;
    }
    if (kept.length > 0.95 * left.length) limit *= 1.5;
    left = kept;
  }

  /** Does forward and back substitution. Values and visits use the same sums, with the edges in opposite directions. */
  function substitute(given: readonly N[], forward: 'from' | 'to', back: 'from' | 'to'): N[] {
    const result = [...given];
    for (const step of removed) {
      const passed = math.divide(result[step.node]!, step.moves);
      for (const [other, chance] of step[forward])
        result[other] = math.add(result[other]!, math.multiply(chance, passed));
    }
    for (const step of [...removed].reverse()) {
      let total: N = result[step.node]!;
      for (const [other, chance] of step[back]) total = math.add(total, math.multiply(chance, result[other]!));
      result[step.node] = math.divide(total, step.moves);
    }
    return result;
  }
  return { values: (gains) => substitute(gains, 'from', 'to'), visits: (inflow) => substitute(inflow, 'to', 'from') };
}
