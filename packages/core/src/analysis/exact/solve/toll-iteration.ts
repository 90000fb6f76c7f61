import { TRAPPED } from '../graph/attractor.js';
import type { EndComponent } from '../graph/end-components.js';
import type { Iterate } from './interval-iteration.js';

/**
 * A first guarantee for a seat where rewards leave no obvious one: value iteration from 0, with a toll on each move. Once no
 * value changes by half the toll, every move gains on the values, so play ends, and with at least them. If that takes
 * more than `rounds`, nothing is changed. The nodes of each end component, which the rival moves among freely, share a value.
 */
export function raiseByTolls(
  iterate: Iterate,
  seat: number,
  attractor: Int32Array,
  endComponents: readonly EndComponent[],
  { toll, rounds }: { toll: number; rounds: number },
): void {
  const { subgraph, gains } = iterate;
  const { size, firstChoice, firstEdge, target, chance } = subgraph;
  const values = Float64Array.from(attractor, (choice, node) =>
    choice === TRAPPED ? iterate.values[2 * node + seat]! : 0,
  );
  const chosen = iterate.chosen.slice();
  const shared = new Uint8Array(size);
  for (const { nodes } of endComponents) for (const node of nodes) shared[node] = 1;

  function worth(choice: number): number {
    let sum = gains[2 * choice + seat]! - toll;
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
      sum += chance[edge]! * values[target[edge]!]!;
    return sum;
  }

  for (let round = 0; round < rounds; round++) {
    let change = 0;
    for (let node = 0; node < size; node++) {
      if (attractor[node] === TRAPPED || shared[node]) continue;
      const own = subgraph.seat[node] === seat;
      let best = own ? -Infinity : Infinity;
      for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
        const value = worth(choice);
        if (!(own ? value > best : value < best)) continue;
        best = value;
        if (own) chosen[node] = choice;
      }
      change = Math.max(change, Math.abs(best - values[node]!));
      values[node] = best;
    }
    for (const { nodes, exits } of endComponents) {
      const best = exits.reduce((least, choice) => Math.min(least, worth(choice)), Infinity);
      change = Math.max(change, Math.abs(best - values[nodes[0]!]!));
      for (const node of nodes) values[node] = best;
    }
    if (!(change < toll / 2)) continue;
    for (let node = 0; node < size; node++) iterate.values[2 * node + seat] = values[node]!;
    iterate.chosen.set(chosen);
    return;
  }
}
