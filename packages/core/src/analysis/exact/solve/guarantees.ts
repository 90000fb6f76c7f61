import type { Condensation } from '../graph/condensation.js';
import { type Graph, TINY } from '../graph/graph.js';
import { type Settings, solveComponent } from './component.js';

/**
 * What each seat can guarantee from each node. Seat 0 wants a high score, and its guarantee is the lower bound. Seat 1
 * wants a low one, and its guarantee is minus the upper bound. In a game for one, seat 1 is a rival that never chooses.
 */
export interface Guarantees {
  /** Seat `s` at node `n` is at index `2n + s`. */
  readonly values: Float64Array;
  /** For each node, the choice that keeps its seat's guarantee; -1 if it is not explored. */
  readonly choice: Int32Array;
}

/** Solves each component after all that it leads to. `values` comes filled in for the finished and unexplored nodes. */
export function findGuarantees(
  graph: Graph,
  condensation: Condensation,
  values: Float64Array,
  settings: Settings,
): Guarantees {
  const guarantees: Guarantees = { values, choice: new Int32Array(graph.size).fill(-1) };
  for (let component = 0; component < condensation.count; component++) {
    const sole = condensation.soleNode(component);
    if (sole !== -1 && (!graph.isExplored(sole) || solveNode(graph, sole, guarantees, settings))) continue;
    const subgraph = condensation.subgraph(component);
    const solved = solveComponent(subgraph, values, settings);
    for (let at = 0; at < subgraph.size; at++) {
      const node = subgraph.nodes[at]!;
      values[2 * node] = solved.values[2 * at]!;
      values[2 * node + 1] = solved.values[2 * at + 1]!;
      guarantees.choice[node] = graph.firstChoice[node]! + solved.chosen[at]! - subgraph.firstChoice[at]!;
    }
  }
  return guarantees;
}

/** A node whose only cycles lead straight back to it: a choice is worth what it gives once it leaves. False if in doubt. */
function solveNode(graph: Graph, node: number, { values, choice: chosen }: Guarantees, { endless }: Settings): boolean {
  const seat = graph.kind[node]!;
  const rival = 1 - seat;
  let best = -Infinity;
  let conceded = Infinity;
  chosen[node] = graph.firstChoice[node]!;
  for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
    const leaves = graph.leaves(node, choice);
    if (leaves > 0 && leaves < TINY) return false;
    conceded = Math.min(
      conceded,
      leaves === 0 ? endless[rival]! : graph.expectedOnLeaving(node, choice, values, rival),
    );
    const value = leaves === 0 ? endless[seat]! : graph.expectedOnLeaving(node, choice, values, seat);
    if (value <= best) continue;
    best = value;
    chosen[node] = choice;
  }
  values[2 * node + seat] = best;
  values[2 * node + rival] = conceded;
  return true;
}
