import type { Predecessors, Subgraph } from './subgraph.js';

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
