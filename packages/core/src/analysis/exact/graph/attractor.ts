import type { Predecessors, Subgraph } from './subgraph.js';

/** A node from which a seat's rival can keep play inside for ever. */
export const TRAPPED = -1;

/**
 * The attractor of the exits: the nodes from which `seat` can force some chance of leaving. Each gets a choice that
 * leads nearer to an exit, and every other node gets TRAPPED.
 */
export function findAttractor(subgraph: Subgraph, { first, choices, nodeOf }: Predecessors, seat: number): Int32Array {
  const { size, firstChoice, leak } = subgraph;
  const towardsExit = new Int32Array(size).fill(TRAPPED);
  const leadsOut = new Uint8Array(leak.length);
  const counts = new Int32Array(size);
  const queue = new Int32Array(size);
  let queued = 0;

  // One choice that leads out is enough at the seat's own node. At its rival's, all must.
  function mark(choice: number): void {
    if (leadsOut[choice]) return;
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
