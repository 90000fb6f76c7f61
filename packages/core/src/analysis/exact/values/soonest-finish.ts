import type { Condensation } from '../graph/condensation.js';
import type { Graph } from '../graph/graph.js';
import type { Guarantees } from './guarantees.js';
import { ROUNDING } from './interval-iteration.js';

/** After this many iterations, a node whose steps still grow counts as endless, and keeps the solver's choice. */
const PATIENCE = 200;

/** A rival's choice is one that it might make if it gives away less than this part. */
const NEARLY = 1e-9;

/** For each node, among the choices that are as good as the solver's, the one that is expected to end the game soonest. */
export function soonestChoices(
  graph: Graph,
  condensation: Condensation,
  guarantees: Guarantees,
  seats: number,
): Int32Array {
  const soonest = guarantees.choice.slice();
  for (let seat = 0; seat < seats; seat++) hasten(graph, condensation, guarantees, seat, soonest);
  return soonest;
}

/** Value iteration on the steps left, against a rival that drags play out, so that no new choice lets it go on for ever. */
function hasten(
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

  /** A choice must keep the seat's guarantee, and leave it as much to hope for. A rival's must not give the seat more. */
  function isInPlay(node: number, choice: number): boolean {
    const promised = values[2 * node + seat]!;
    const gets = valueAfter(node, choice, seat);
    // A choice that never leaves has no value, and a rival may well make it.
    if (graph.kind[node] !== seat) return !(gets > promised + NEARLY * Math.abs(promised));
    if (!(gets >= promised - ROUNDING * Math.abs(promised))) return false;
    const conceded = valueAfter(node, solved[node]!, 1 - seat);
    return !(valueAfter(node, choice, 1 - seat) > conceded + NEARLY * (Math.abs(conceded) + Math.abs(promised)));
  }

  function update(node: number, giveUp: boolean): number {
    const own = graph.kind[node] === seat;
    let [bestChoice, best] = [solved[node]!, stepsAfter(node, solved[node]!)];
    for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
      const after = choice === bestChoice ? best : stepsAfter(node, choice);
      if ((own ? after < best : after > best) && isInPlay(node, choice)) [bestChoice, best] = [choice, after];
    }
    const rise = best > steps[node]! ? best - steps[node]! : 0;
    steps[node] = giveUp && rise > 0.25 ? Infinity : Math.max(best, steps[node]!);
    if (own) soonest[node] = steps[node] === Infinity ? solved[node]! : bestChoice;
    return rise;
  }

  // Once no node rises by a quarter of a step, each step brings the end nearer by half a step, so the choices do end the game.
  function settles(nodes: Int32Array): boolean {
    for (let done = 0; done < 2 * PATIENCE; done++) {
      let largest = 0;
      for (const node of nodes) largest = Math.max(largest, update(node, done >= PATIENCE));
      if (largest <= (done < PATIENCE ? 0.01 : 0.25)) return true;
    }
    return false;
  }

  for (let component = 0; component < condensation.count; component++) {
    const sole = condensation.soleNode(component);
    if (sole !== -1) {
      if (solved[sole] !== -1) update(sole, false);
    } else if (!settles(condensation.nodesOf(component))) {
      for (const node of condensation.nodesOf(component)) {
        steps[node] = Infinity;
        if (graph.kind[node] === seat) soonest[node] = solved[node]!;
      }
    }
  }
}
