import { findStronglyConnected } from './strongly-connected.js';
import { type Predecessors, predecessorsOf, type Subgraph } from './subgraph.js';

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
