import type { Condensation } from '../graph/condensation.js';
import { findEndComponents } from '../graph/end-components.js';
import { type Graph, TINY } from '../graph/graph.js';
import type { Subgraph } from '../graph/subgraph.js';
import { solveComponent } from './component.js';
import { solveDiscounted } from './direct-solution.js';
import type { Settings } from './effort.js';
import { findGainingCycle, withStops } from './endless.js';
import type { Iterate } from './interval-iteration.js';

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

/** Solves each component after all that it leads to. `values` comes with what is known of each node without solving, and ends with a node worth 0. */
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
    const solved = subgraph.reward
      ? solveEarning(subgraph, values, settings)
      : solveComponent(subgraph, values, settings);
    for (let at = 0; at < subgraph.size; at++) {
      const node = subgraph.nodes[at]!;
      values[2 * node] = Math.max(values[2 * node]!, solved.values[2 * at]!);
      values[2 * node + 1] = Math.max(values[2 * node + 1]!, solved.values[2 * at + 1]!);
      guarantees.choice[node] = graph.firstChoice[node]! + solved.chosen[at]! - subgraph.firstChoice[at]!;
    }
  }
  return guarantees;
}

/** `solveComponent`, where play that never ends keeps what it has earned. */
function solveEarning(
  subgraph: Subgraph,
  outside: Float64Array,
  settings: Settings,
): Pick<Iterate, 'values' | 'chosen'> {
  const gaining = (settings.oneSeat ? [0] : [0, 1]).map((seat) => findGainingCycle(subgraph, seat));
  for (const node of gaining) if (typeof node === 'number') throw settings.gainsForEver(node);
  const unsure = gaining.includes('unsure');
  if (settings.oneSeat) {
    const stopping = withStops(subgraph, outside.length / 2 - 1);
    const { values, chosen } = solveComponent(stopping.subgraph, outside, settings);
    // An upper bound of minus infinity rests on every cycle paying.
    if (unsure && values.includes(Infinity)) for (let at = 1; at < values.length; at += 2) values[at] = -Infinity;
    return { values, chosen: chosen.map((choice) => stopping.original[choice]!) };
  }
  const canGoOn = !unsure && findEndComponents(subgraph, () => true).length > 0;
  const iterate = solveComponent(subgraph, outside, canGoOn ? { ...settings, effort: NO_EFFORT } : settings);
  if (canGoOn) solveDiscounted(iterate, outside, { left: settings.effort.multiplications });
  return iterate;
}

const NO_EFFORT = { multiplications: 0, edgeVisits: 0 };

/** A node whose only cycles lead straight back to it: a choice is worth what it gives once it leaves. False if in doubt. */
function solveNode(graph: Graph, node: number, { values, choice: chosen }: Guarantees, { endless }: Settings): boolean {
  const seat = graph.kind[node]!;
  const rival = 1 - seat;
  const ownEndless = graph.reward ? 0 : endless[seat]!;
  const rivalEndless = graph.reward ? 0 : endless[rival]!;
  let best = -Infinity;
  let conceded = Infinity;
  chosen[node] = graph.firstChoice[node]!;
  for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
    const leaves = graph.leaves(node, choice);
    if (leaves < TINY && (leaves > 0 || graph.rewardOf(choice) !== 0)) return false;
    conceded = Math.min(conceded, leaves === 0 ? rivalEndless : graph.expectedOnLeaving(node, choice, values, rival));
    const value = leaves === 0 ? ownEndless : graph.expectedOnLeaving(node, choice, values, seat);
    if (value <= best) continue;
    best = value;
    chosen[node] = choice;
  }
  values[2 * node + seat] = best;
  values[2 * node + rival] = conceded;
  return true;
}
