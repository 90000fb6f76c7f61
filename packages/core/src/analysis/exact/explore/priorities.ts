import type { Condensation } from '../graph/condensation.js';
import type { Graph } from '../graph/graph.js';
import type { Guarantees } from '../solve/guarantees.js';

/** Values that differ by this part count as tied. */
const TIE = 1e-12;

/** This much follows the choice with the best guarantee, so that work which is stopped early has a good policy. */
const SAFE_PART = 0.5;

/** Weight goes round a component this often. What is still circling then is dropped: these are only priorities. */
const ROUNDS = 8;

/**
 * Follows the gap between a node's bounds to the unexplored nodes that cause it. Each seat takes the choices that
 * could be best for it, since no other can keep the bounds apart, and weight stops where the gap is `negligible`.
 */
export function findPriorities(
  graph: Graph,
  condensation: Condensation,
  { values, choice: chosen }: Guarantees,
  goal: number,
  negligible: number,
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
    if (!(-values[2 * node]! - values[2 * node + 1]! > negligible)) return;
    const rival = 1 - graph.kind[node]!;
    const conceded = values[2 * node + rival]!;
    const tied = conceded === -Infinity ? conceded : conceded + negligible + TIE * Math.abs(conceded);
    const [first, end] = [graph.firstChoice[node]!, graph.endChoice[node]!];
    let optimistic = 0;
    for (let choice = first; choice < end; choice++) if (graph.expected(choice, values, rival) <= tied) optimistic++;
    for (let choice = first; choice < end; choice++)
      if (graph.expected(choice, values, rival) <= tied) send(choice, (weight * (1 - SAFE_PART)) / optimistic);
    send(chosen[node]!, optimistic === 0 ? weight : weight * SAFE_PART);
  }

  for (let choice = graph.firstChoice[goal]!; choice < graph.endChoice[goal]!; choice++) send(choice, 1);
  for (let component = condensation.count - 1; component >= 0; component--) {
    const sole = condensation.soleNode(component);
    if (sole !== -1) pass(sole);
    else {
      const nodes = condensation.nodesOf(component);
      for (let round = 0; round < ROUNDS; round++) for (let at = nodes.length - 1; at >= 0; at--) pass(nodes[at]!);
    }
  }
  return weights;
}
