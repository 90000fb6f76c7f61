// The bounds that interval iteration starts from. Without rewards, they follow from the values of the component's exits
// and from each seat's attractor. With rewards, the component is a stochastic shortest path problem (Bertsekas and
// Tsitsiklis, 1991), which has no obvious bound. One is found by value iteration with a small extra cost on each step,
// known as a perturbation. That method assumes that no cycle gains score for ever.

import {
  type EndComponent,
  findAlmostSureAttractor,
  findAttractor,
  predecessorsOf,
  type Subgraph,
  TRAPPED,
} from '../graph/subgraph.js';
import { firstIterations, gainsOf, type Iteration, laterIterations, type Settings } from './interval-iteration.js';

/** The bounds that a component's iteration starts from, with what was learned while finding them. */
interface InitialBounds {
  readonly iteration: Iteration;
  /**
   * For each seat, a choice at each node that heads for an exit, or TRAPPED where the node is worth what endless play
   * is. A lone seat's upper bound may have no attractor.
   */
  readonly attractors: readonly (Int32Array | undefined)[];
  /** For each seat, a lower bound on its guarantee at every node that is not TRAPPED. */
  readonly least: readonly number[];
  /** The largest magnitude among the finite rewards and exit values, which sets the scale of rounding errors. */
  readonly scale: number;
}

/**
 * Finds valid first bounds for a component. A seat that heads for the exits is guaranteed the value of the worst exit,
 * or the value of endless play where its rival can trap it.
 */
export function findInitialBounds(
  subgraph: Subgraph,
  outside: Float64Array,
  settings: Settings,
  endComponents: () => EndComponent[],
): InitialBounds {
  const { oneSeat, endless, effort } = settings;
  const { size, exits, reward } = subgraph;
  const predecessors = predecessorsOf(subgraph);
  const values = new Float64Array(2 * size);
  const iteration = {
    subgraph,
    gains: gainsOf(subgraph, outside),
    values,
    chosen: subgraph.firstChoice.slice(0, size),
  };
  const attractors: (Int32Array | undefined)[] = [];
  let [scale, leastReward] = [0, Infinity];
  for (const gain of reward ?? [])
    if (gain !== 0) [scale, leastReward] = [Math.max(scale, Math.abs(gain)), Math.min(leastReward, Math.abs(gain))];

  const least = [0, 1].map((seat) => {
    // With one seat, "seat 1" is only the upper bound, and seat 0 makes every choice. So seat 0 is the one that must
    // reach an exit, and avoid the exits that are known to score minus infinity.
    const isUpper = oneSeat && seat === 1;
    const avoided = new Uint8Array(subgraph.leak.length);
    let worst = Infinity;
    for (let exit = 0; exit < exits.target.length; exit++) {
      const value = outside[2 * exits.target[exit]! + seat]!;
      if (value === (isUpper ? Infinity : -Infinity)) avoided[exits.choice[exit]!] = 1;
      else worst = Math.min(worst, value);
      if (Number.isFinite(value)) scale = Math.max(scale, Math.abs(value));
    }
    const unbounded = isUpper && worst === -Infinity;
    const attractor = Number.isFinite(endless[seat])
      ? isUpper
        ? undefined
        : findAttractor(subgraph, predecessors, seat)
      : unbounded
        ? undefined
        : findAlmostSureAttractor(subgraph, predecessors, isUpper ? 0 : seat, avoided);
    attractors.push(attractor);
    if (Number.isFinite(endless[seat]) && (exits.target.length === 0 || attractor?.includes(TRAPPED))) {
      worst = Math.min(worst, endless[seat]!);
      scale = Math.max(scale, Math.abs(worst));
    }
    // Rewards can add up on the way to an exit, so the worst exit is no bound. The perturbed iteration finds one.
    if (leastReward < Infinity) worst = -Infinity;
    for (let node = 0; node < size; node++) {
      values[2 * node + seat] = attractor?.[node] === TRAPPED ? endless[seat]! : worst;
      if (subgraph.seat[node] === seat && attractor![node] !== TRAPPED) iteration.chosen[node] = attractor![node]!;
    }
    return worst;
  });

  for (const [seat, attractor] of leastReward < Infinity ? attractors.entries() : []) {
    const limits = {
      stepCost: Math.max(1e-3 * leastReward, 1e-9 * scale),
      rounds: 2 * firstIterations(subgraph) + laterIterations(subgraph, effort),
    };
    if (attractor) iteratePerturbed(iteration, seat, attractor, oneSeat && seat === 1 ? endComponents() : [], limits);
  }
  return { iteration, attractors, least, scale };
}

/**
 * Finds a seat's first guarantee in a component with rewards, by value iteration from 0 on a perturbed game in which
 * every move costs the seat an extra `stepCost`.
 *
 * Once no value changes by half of `stepCost` in a round, each move of the real game is worth strictly more than its
 * node's value. No cycle gains for ever, so play must end, and the seat gets at least these values. If that point is
 * not reached within `rounds`, `iteration` is left unchanged. The nodes of each end component share one value, since the
 * rival moves among them for free.
 */
function iteratePerturbed(
  iteration: Iteration,
  seat: number,
  attractor: Int32Array,
  endComponents: readonly EndComponent[],
  { stepCost, rounds }: { stepCost: number; rounds: number },
): void {
  const { subgraph, gains } = iteration;
  const { size, firstChoice, firstEdge, target, chance } = subgraph;
  const values = Float64Array.from(attractor, (choice, node) =>
    choice === TRAPPED ? iteration.values[2 * node + seat]! : 0,
  );
  const chosen = iteration.chosen.slice();
  const inEndComponent = new Uint8Array(size);
  for (const { nodes } of endComponents) for (const node of nodes) inEndComponent[node] = 1;

  function valueOfChoice(choice: number): number {
    let sum = gains[2 * choice + seat]! - stepCost;
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
      sum += chance[edge]! * values[target[edge]!]!;
    return sum;
  }

  for (let round = 0; round < rounds; round++) {
    let change = 0;
    for (let node = 0; node < size; node++) {
      if (attractor[node] === TRAPPED || inEndComponent[node]) continue;
      const own = subgraph.seat[node] === seat;
      let best = own ? -Infinity : Infinity;
      for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
        const value = valueOfChoice(choice);
        if (!(own ? value > best : value < best)) continue;
        best = value;
        if (own) chosen[node] = choice;
      }
      change = Math.max(change, Math.abs(best - values[node]!));
      values[node] = best;
    }
    for (const { nodes, exits } of endComponents) {
      const best = exits.reduce((least, choice) => Math.min(least, valueOfChoice(choice)), Infinity);
      change = Math.max(change, Math.abs(best - values[nodes[0]!]!));
      for (const node of nodes) values[node] = best;
    }
    if (!(change < stepCost / 2)) continue;
    for (let node = 0; node < size; node++) iteration.values[2 * node + seat] = values[node]!;
    iteration.chosen.set(chosen);
    return;
  }
}
