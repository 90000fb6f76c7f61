import { findAlmostSure, findAttractor, TRAPPED } from '../graph/attractor.js';
import type { EndComponent } from '../graph/end-components.js';
import { predecessorsOf, type Subgraph } from '../graph/subgraph.js';
import { firstIterations, laterIterations, type Settings } from './effort.js';
import { gainsOf, type Iterate } from './interval-iteration.js';
import { raiseByTolls } from './toll-iteration.js';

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
