// Breaks ties between equally good choices in favour of ending the game soonest. The method is value iteration on the
// expected number of steps left (a stochastic shortest path problem), over the optimal choices only. It assumes that
// the guarantees have been found already.

import type { Condensation } from '../graph/condensation.js';
import type { Graph } from '../graph/graph.js';
import type { Guarantees } from './guarantees.js';
import { ROUNDING } from './interval-iteration.js';

/** After this many rounds, a node whose expected steps still grow counts as endless, and keeps the solver's choice. */
const ROUNDS_BEFORE_GIVING_UP = 200;

/** The rival is assumed to consider any choice whose value is within this relative distance of its best. */
const NEAR_TIE = 1e-9;

/** Returns for each node the choice that is expected to end the game soonest, among those as good as the solver's. */
export function soonestChoices(
  graph: Graph,
  condensation: Condensation,
  guarantees: Guarantees,
  seats: number,
): Int32Array {
  const soonest = guarantees.choice.slice();
  for (let seat = 0; seat < seats; seat++) minimizeSteps(graph, condensation, guarantees, seat, soonest);
  return soonest;
}

/**
 * Writes one seat's fastest optimal choices to `soonest`. The rival is assumed to drag play out, so that no new choice
 * lets the rival keep the game going for ever.
 */
function minimizeSteps(
  graph: Graph,
  condensation: Condensation,
  guarantees: Guarantees,
  seat: number,
  soonest: Int32Array,
): void {
  const { values, choice: solved } = guarantees;
  const { firstEdge, target, chance } = graph;
  const steps = new Float64Array(solved.length);

  function stepsAfter(node: number, choice: number): number {
    let sum = graph.standIns.has(node) ? 0 : 1;
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
      if (target[edge] !== node) sum += chance[edge]! * steps[target[edge]!]!;
    return sum / graph.leaves(node, choice);
  }
  const valueAfter = (node: number, choice: number, of: number): number =>
    graph.expectedOnLeaving(node, choice, values, of);

  /**
   * Returns whether a choice is good enough to be played. The seat's own choice must keep both its guarantee and its
   * best case. A rival's choice must not give the seat more than its guarantee.
   */
  function isOptimal(node: number, choice: number): boolean {
    const promised = values[2 * node + seat]!;
    const gets = valueAfter(node, choice, seat);
    // A choice that never leaves its node has the value NaN. The rival may well make it, so NaN passes this test.
    if (graph.kind[node] !== seat) return !(gets > promised + NEAR_TIE * Math.abs(promised));
    if (!(gets >= promised - ROUNDING * Math.abs(promised))) return false;
    const conceded = valueAfter(node, solved[node]!, 1 - seat);
    return !(valueAfter(node, choice, 1 - seat) > conceded + NEAR_TIE * (Math.abs(conceded) + Math.abs(promised)));
  }

  /**
   * Updates a node's expected steps and returns their rise. With `giveUp`, a node that still rises counts as endless.
   */
  function update(node: number, giveUp: boolean): number {
    const own = graph.kind[node] === seat;
    let [bestChoice, best] = [solved[node]!, stepsAfter(node, solved[node]!)];
    for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
      const after = choice === bestChoice ? best : stepsAfter(node, choice);
      if ((own ? after < best : after > best) && isOptimal(node, choice)) [bestChoice, best] = [choice, after];
    }
    const rise = best > steps[node]! ? best - steps[node]! : 0;
    steps[node] = giveUp && rise > 0.25 ? Infinity : Math.max(best, steps[node]!);
    if (own) soonest[node] = steps[node] === Infinity ? solved[node]! : bestChoice;
    return rise;
  }

  // Iterates over a component and returns whether it converged. Once no node rises by over a quarter of a step, each
  // move brings the end at least half a step nearer on average, which proves that the choices end the game.
  function converges(nodes: Int32Array): boolean {
    for (let done = 0; done < 2 * ROUNDS_BEFORE_GIVING_UP; done++) {
      let largest = 0;
      for (const node of nodes) largest = Math.max(largest, update(node, done >= ROUNDS_BEFORE_GIVING_UP));
      if (largest <= (done < ROUNDS_BEFORE_GIVING_UP ? 0.01 : 0.25)) return true;
    }
    return false;
  }

  for (let component = 0; component < condensation.count; component++) {
    const sole = condensation.soleNode(component);
    if (sole !== -1) {
      if (solved[sole] !== -1) update(sole, false);
    } else if (!converges(condensation.nodesOf(component))) {
      for (const node of condensation.nodesOf(component)) {
        steps[node] = Infinity;
        if (graph.kind[node] === seat) soonest[node] = solved[node]!;
      }
    }
  }
}
