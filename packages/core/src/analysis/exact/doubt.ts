import type { Partition } from './cycle.js';
import type { Graph } from './graph.js';
import type { Shares } from './shares.js';

/** Choices whose hopes are this close count as tied. */
const TIE = 1e-12;

/** This much follows the choice that is best for sure, so that work which is stopped early has a good policy. */
const SAFE_SHARE = 0.5;

/** Weight goes round a cycle this often. What is still circling then is dropped: these are only priorities. */
const SWEEPS = 8;

/**
 * Follows the doubt about a node's choices to the unexplored nodes that cause it. Each seat takes the choices that
 * could be best for it, since no other can keep the bounds apart, and weight stops where nothing is in doubt.
 */
export function traceDoubt(
  graph: Graph,
  partition: Partition,
  { sure, choice: chosen }: Shares,
  goal: number,
): Float64Array {
  const weights = new Float64Array(graph.size);

  function send(choice: number, weight: number): void {
    for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
      weights[graph.target[edge]!]! += weight * graph.chance[edge]!;
    }
  }

  function pass(node: number): void {
    const weight = weights[node]!;
    if (weight === 0 || !graph.isExplored(node)) return;
    weights[node] = 0;
    if (sure[0][node]! + sure[1][node]! >= 1 - TIE) return;
    const rival = sure[1 - graph.kind[node]!]!;
    const [first, end] = [graph.firstChoice[node]!, graph.endChoice[node]!];
    const isHopeful = (choice: number): boolean => graph.expected(choice, rival) <= rival[node]! + TIE;
    let hopeful = 0;
    for (let choice = first; choice < end; choice++) if (isHopeful(choice)) hopeful++;
    for (let choice = first; choice < end; choice++)
      if (isHopeful(choice)) send(choice, (weight * (1 - SAFE_SHARE)) / hopeful);
    send(first + chosen[node]!, hopeful === 0 ? weight : weight * SAFE_SHARE);
  }

  for (let choice = graph.firstChoice[goal]!; choice < graph.endChoice[goal]!; choice++) send(choice, 1);
  for (let component = partition.count - 1; component >= 0; component--) {
    const sole = partition.soleNode(component);
    if (sole !== -1) pass(sole);
    else
      for (let round = 0, nodes = partition.nodesOf(component).toReversed(); round < SWEEPS; round++)
        nodes.forEach(pass);
  }
  return weights;
}
