import { findStronglyConnected } from './strongly-connected.js';

/** A strongly connected component, cut out of the graph and numbered from 0, so that iterating over it stays in the cache. */
export interface Subgraph {
  readonly size: number;
  /** Each node's number in the graph. */
  readonly nodes: Int32Array;
  /** The seat that chooses at each node. */
  readonly seat: Uint8Array;
  /** Node `n` has the choices from `firstChoice[n]` up to `firstChoice[n + 1]`; edges likewise. */
  readonly firstChoice: Int32Array;
  readonly firstEdge: Int32Array;
  /** Only the edges that stay inside. */
  readonly target: Int32Array;
  readonly chance: Float64Array;
  /** For each choice, its chance of leaving. It is summed, not taken from 1, so that a tiny one keeps its digits. */
  readonly leak: Float64Array;
  /** For each choice, what it adds to seat 0's score, if the game has `earned`. */
  readonly reward: Float64Array | undefined;
  /** The edges that leave: their choice, their target in the graph and their chance. */
  readonly exits: { readonly choice: Int32Array; readonly target: Int32Array; readonly chance: Float64Array };
}

/** A subgraph's edges, backwards. The choices that can lead to `n` are `choices[first[n]]` up to `choices[first[n + 1]]`. */
export interface Predecessors {
  readonly first: Int32Array;
  readonly choices: Int32Array;
  /** The node that each choice belongs to. */
  readonly nodeOf: Int32Array;
}

/** Turns the edges round, by a counting sort. */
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

/** A node from which a seat's rival can keep play inside for ever. */
export const TRAPPED = -1;

/**
 * The attractor of the exits: the nodes from which `seat` can force some chance of leaving. Each gets a choice that
 * leads nearer to an exit, and every other node gets TRAPPED.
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

  // One choice that leads out is enough at the seat's own node. At its rival's, all must.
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

/** The same, where the seat must be sure to leave in the end, and sure that no `avoided` choice is made. It adds to those. */
export function findAlmostSure(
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

/** Nodes among which one seat can move for ever at no risk, and the choices by which it can leave them. */
export interface EndComponent {
  readonly nodes: readonly number[];
  readonly exits: readonly number[];
}

/** The maximal end components of the choices that count, by default those with no reward: drop every choice that can leave its component, and split again until none does. */
export function findEndComponents(
  subgraph: Subgraph,
  counts = (choice: number): boolean => !subgraph.reward?.[choice],
): EndComponent[] {
  const { size, firstChoice, firstEdge, target } = subgraph;
  const stays = Array.from(subgraph.leak, (leak, choice) => leak === 0 && counts(choice));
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
    if (dropLeaving(subgraph, predecessors, stays, parts.componentOf)) continue;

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

/** Drops the choices that can leave their part, then those that can reach a node left with none. Says if any went. */
function dropLeaving(
  { size, firstEdge, target }: Subgraph,
  { first, choices, nodeOf }: Predecessors,
  stays: boolean[],
  partOf: Int32Array,
): boolean {
  const staying = new Int32Array(size);
  const doomed: number[] = [];
  for (const [choice, node] of nodeOf.entries()) {
    if (stays[choice]) staying[node]!++;
    for (let edge = firstEdge[choice]!; stays[choice] && edge < firstEdge[choice + 1]!; edge++)
      if (partOf[target[edge]!] !== partOf[node]) doomed.push(choice);
  }
  for (const choice of doomed) {
    if (!stays[choice]) continue;
    stays[choice] = false;
    const node = nodeOf[choice]!;
    if (--staying[node]! === 0) for (let at = first[node]!; at < first[node + 1]!; at++) doomed.push(choices[at]!);
  }
  return doomed.length > 0;
}
