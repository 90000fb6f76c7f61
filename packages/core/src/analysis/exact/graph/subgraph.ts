// One strongly connected component of a game, and the analyses that ask where play can go in it, whatever the exact
// probabilities: attractors, almost-sure reachability and maximal end components (de Alfaro, 1997). They tell the
// solvers where play can go on for ever, which iterating on the values alone cannot detect.

import { findStronglyConnected } from './strongly-connected.js';

/** A strongly connected component, cut out of the graph and numbered from 0, so that iterating over it stays in the cache. */
export interface Subgraph {
  readonly size: number;
  /** For each node of the subgraph, its number in the whole graph. */
  readonly nodes: Int32Array;
  /** The seat that chooses at each node. */
  readonly seat: Uint8Array;
  /** Node `n` has the choices from `firstChoice[n]` up to `firstChoice[n + 1]`. `firstEdge` indexes edges likewise. */
  readonly firstChoice: Int32Array;
  readonly firstEdge: Int32Array;
  /** The target node of each edge that stays inside the component. The other edges are in `exits`. */
  readonly target: Int32Array;
  readonly chance: Float64Array;
  /**
   * For each choice, its probability of leaving the component. The exits are summed, rather than the inner edges
   * subtracted from 1, so that a tiny probability keeps its digits.
   */
  readonly leak: Float64Array;
  /** For each choice, what it adds to seat 0's score, if the game has `earned`. */
  readonly reward: Float64Array | undefined;
  /** The edges that leave the component, each with its choice, its target in the whole graph and its probability. */
  readonly exits: { readonly choice: Int32Array; readonly target: Int32Array; readonly chance: Float64Array };
}

/**
 * A subgraph's edges, reversed. The choices that can lead to node `n` are `choices[first[n]]` up to, but not including,
 * `choices[first[n + 1]]`.
 */
export interface Predecessors {
  readonly first: Int32Array;
  readonly choices: Int32Array;
  /** The node that each choice belongs to. */
  readonly nodeOf: Int32Array;
}

/** Reverses a subgraph's edges, with a counting sort by target. */
export function predecessorsOf({ size, firstChoice, firstEdge, target, leak }: Subgraph): Predecessors {
  const first = new Int32Array(size + 1);
  const choices = new Int32Array(target.length);
  const nodeOf = new Int32Array(leak.length);
  for (let edge = 0; edge < target.length; edge++) first[target[edge]!]!++;
  for (let node = 0; node < size; node++) first[node + 1]! += first[node]!;
  for (let node = 0; node < size; node++) {
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
      nodeOf[choice] = node;
      for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
        choices[--first[target[edge]!]!] = choice;
    }
  }
  return { first, choices, nodeOf };
}

/** Marks a node outside an attractor, from which a seat cannot force play to leave the component. */
export const TRAPPED = -1;

/**
 * Finds the positive attractor of the exits: the nodes from which `seat` can force some chance of leaving the component
 * without using an `avoided` choice. The result gives each such node a choice that leads nearer to an exit, and every
 * other node TRAPPED.
 */
export function findAttractor(
  subgraph: Subgraph,
  { first, choices, nodeOf }: Predecessors,
  seat: number,
  avoided?: Uint8Array,
): Int32Array {
  const { size, firstChoice, leak } = subgraph;
  const towardsExit = new Int32Array(size).fill(TRAPPED);
  const leadsOut = new Uint8Array(leak.length);
  const counts = new Int32Array(size);
  const queue = new Int32Array(size);
  let queued = 0;

  // A seat's own node joins the attractor once one choice leads out. A rival's node joins once all its choices do.
  function mark(choice: number): void {
    if (leadsOut[choice] || avoided?.[choice]) return;
    leadsOut[choice] = 1;
    const node = nodeOf[choice]!;
    const needed = subgraph.seat[node] === seat ? 1 : firstChoice[node + 1]! - firstChoice[node]!;
    if (++counts[node]! !== needed) return;
    towardsExit[node] = choice;
    queue[queued++] = node;
  }

  for (let choice = 0; choice < leak.length; choice++) if (leak[choice]! > 0) mark(choice);
  for (let taken = 0; taken < queued && queued < size; taken++) {
    const node = queue[taken]!;
    for (let at = first[node]!; at < first[node + 1]!; at++) mark(choices[at]!);
  }
  return towardsExit;
}

/**
 * Finds the nodes from which `seat` can force play to leave the component with probability 1, while no `avoided` choice
 * is made (almost-sure reachability). The result has the form of `findAttractor`'s. Every choice that risks reaching a
 * losing node is added to `avoided`.
 */
export function findAlmostSureAttractor(
  subgraph: Subgraph,
  predecessors: Predecessors,
  seat: number,
  avoided: Uint8Array,
): Int32Array {
  const { size, firstChoice } = subgraph;
  const { first, choices, nodeOf } = predecessors;
  const lost = new Uint8Array(size);
  const isLost = (node: number): boolean =>
    subgraph.seat[node] !== seat || !avoided.subarray(firstChoice[node], firstChoice[node + 1]).includes(0);

  for (;;) {
    const attractor = findAttractor(subgraph, predecessors, seat, avoided);
    const newlyLost = [...attractor.keys()].filter((node) => attractor[node] === TRAPPED && !lost[node]);
    if (newlyLost.length === 0) return attractor;
    for (const node of newlyLost) lost[node] = 1;
    for (const node of newlyLost) {
      for (const choice of choices.subarray(first[node], first[node + 1])) {
        avoided[choice] = 1;
        const owner = nodeOf[choice]!;
        if (lost[owner] || !isLost(owner)) continue;
        lost[owner] = 1;
        newlyLost.push(owner);
      }
    }
  }
}

/**
 * An end component: a set of nodes in which suitable choices keep play for ever, whatever the dice do. `exits` lists
 * the nodes' other choices, which may leave the set or were not allowed in it.
 */
export interface EndComponent {
  readonly nodes: readonly number[];
  readonly exits: readonly number[];
}

/**
 * Finds the maximal end components that use only allowed choices, which by default are those with no reward. It splits
 * the nodes into strongly connected components, drops every choice that can leave its component, and repeats until no
 * choice is dropped.
 */
export function findEndComponents(
  subgraph: Subgraph,
  isAllowed = (choice: number): boolean => !subgraph.reward?.[choice],
): EndComponent[] {
  const { size, firstChoice, firstEdge, target } = subgraph;
  const stays = Array.from(subgraph.leak, (leak, choice) => leak === 0 && isAllowed(choice));
  if (!stays.includes(true)) return [];
  const predecessors = predecessorsOf(subgraph);
  const choicesOf = (node: number): number[] =>
    Array.from({ length: firstChoice[node + 1]! - firstChoice[node]! }, (_, n) => firstChoice[node]! + n);

  for (;;) {
    const [starts, kept] = [[0], [] as number[]];
    for (let node = 0; node < size; node++) {
      for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
        for (let edge = firstEdge[choice]!; stays[choice] && edge < firstEdge[choice + 1]!; edge++)
          kept.push(target[edge]!);
      }
      starts.push(kept.length);
    }
    const parts = findStronglyConnected({
      size,
      target: kept,
      start: (node) => starts[node]!,
      end: (node) => starts[node + 1]!,
    });
    if (dropLeavingChoices(subgraph, predecessors, stays, parts.componentOf)) continue;

    const found: EndComponent[] = [];
    for (let part = 0; part < parts.count; part++) {
      const first = parts.nodes[parts.starts[part]!]!;
      if (starts[first] === starts[first + 1]) continue;
      const nodes = [...parts.nodes.subarray(parts.starts[part], parts.starts[part + 1])];
      found.push({ nodes, exits: nodes.flatMap(choicesOf).filter((choice) => !stays[choice]) });
    }
    return found;
  }
}

/**
 * Clears `stays` for each choice that can leave its strongly connected part, and then for each choice that can reach a
 * node with no staying choice. Returns whether any choice was dropped.
 */
function dropLeavingChoices(
  { size, firstEdge, target }: Subgraph,
  { first, choices, nodeOf }: Predecessors,
  stays: boolean[],
  partOf: Int32Array,
): boolean {
  const staying = new Int32Array(size);
  const toDrop: number[] = [];
  for (const [choice, node] of nodeOf.entries()) {
    if (stays[choice]) staying[node]!++;
    for (let edge = firstEdge[choice]!; stays[choice] && edge < firstEdge[choice + 1]!; edge++)
      if (partOf[target[edge]!] !== partOf[node]) toDrop.push(choice);
  }
  for (const choice of toDrop) {
    if (!stays[choice]) continue;
    stays[choice] = false;
    const node = nodeOf[choice]!;
    if (--staying[node]! === 0) for (let at = first[node]!; at < first[node + 1]!; at++) toDrop.push(choices[at]!);
  }
  return toDrop.length > 0;
}
