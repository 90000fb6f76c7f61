import {
  type EndComponent,
  findAlmostSure,
  findAttractor,
  predecessorsOf,
  type Subgraph,
  TRAPPED,
} from '../graph/subgraph.js';
import { firstIterations, gainsOf, type Iterate, laterIterations, type Settings } from './interval-iteration.js';

/** Where a component's iteration starts from. */
export interface Start {
  readonly iterate: Iterate;
  /** For each seat, a choice at each node that heads for an exit, or TRAPPED where its value is that of endless play. */
  readonly attractors: readonly (Int32Array | undefined)[];
  /** For each seat, the least that it gets at any other node. */
  readonly least: readonly number[];
  /** The size of the finite numbers that go into the values. */
  readonly scale: number;
}

/** Each seat starts by heading for an exit, which guarantees it the worst of them, or endless play where it can be trapped. */
export function startOf(
  subgraph: Subgraph,
  outside: Float64Array,
  settings: Settings,
  endComponents: () => EndComponent[],
): Start {
  const { oneSeat, endless, effort } = settings;
  const { size, exits, reward } = subgraph;
  const predecessors = predecessorsOf(subgraph);
  const values = new Float64Array(2 * size);
  const iterate = { subgraph, gains: gainsOf(subgraph, outside), values, chosen: subgraph.firstChoice.slice(0, size) };
  const attractors: (Int32Array | undefined)[] = [];
  let [scale, leastReward] = [0, Infinity];
  for (const gain of reward ?? [])
    if (gain !== 0) [scale, leastReward] = [Math.max(scale, Math.abs(gain)), Math.min(leastReward, Math.abs(gain))];

  const least = [0, 1].map((seat) => {
    // With one seat, the upper bound is that seat's doing, so it is seat 0 that must leave, and keep clear of an endless end.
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
        : findAlmostSure(subgraph, predecessors, isUpper ? 0 : seat, avoided);
    attractors.push(attractor);
    if (Number.isFinite(endless[seat]) && (exits.target.length === 0 || attractor?.includes(TRAPPED))) {
      worst = Math.min(worst, endless[seat]!);
      scale = Math.max(scale, Math.abs(worst));
    }
    if (leastReward < Infinity) worst = -Infinity;
    for (let node = 0; node < size; node++) {
      values[2 * node + seat] = attractor?.[node] === TRAPPED ? endless[seat]! : worst;
      if (subgraph.seat[node] === seat && attractor![node] !== TRAPPED) iterate.chosen[node] = attractor![node]!;
    }
    return worst;
  });

  for (const [seat, attractor] of leastReward < Infinity ? attractors.entries() : []) {
    const limits = {
      toll: Math.max(1e-3 * leastReward, 1e-9 * scale),
      rounds: 2 * firstIterations(subgraph) + laterIterations(subgraph, effort),
    };
    if (attractor) raiseByTolls(iterate, seat, attractor, oneSeat && seat === 1 ? endComponents() : [], limits);
  }
  return { iterate, attractors, least, scale };
}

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
