import { findAttractor, TRAPPED } from '../graph/attractor.js';
import { type EndComponent, findEndComponents } from '../graph/end-components.js';
import { predecessorsOf, type Subgraph } from '../graph/subgraph.js';
import { solveDirectly, verticesCollapsing, verticesOutside } from './direct-solution.js';
import { type Effort, firstIterations, laterIterations, QUICK } from './effort.js';
import { extrapolate, type Scratch } from './extrapolation.js';
import { deflate, gainsOf, type Iterate, ROUNDING, raiseGuarantees } from './interval-iteration.js';

/** How a graph is to be solved. */
export interface Settings {
  readonly oneSeat: boolean;
  /** For each seat, its guarantee from play that never ends. */
  readonly endless: readonly [number, number];
  /** Iteration has settled when no value rises by more than this. */
  readonly precision: number;
  readonly effort: Effort;
}

/** End components are costly to find, so they are looked for only if this many iterations do not settle. */
const BEFORE_DEFLATING = 12;

/** Once the rate of convergence changes by less than this from one round to the next, the limit can be guessed. */
const STEADY = 1e-5;

/** Interval iteration, which is quick on most components, and a direct solution for those where it is not. */
export function solveComponent(subgraph: Subgraph, outside: Float64Array, settings: Settings): Iterate {
  const { oneSeat, endless, precision, effort } = settings;
  const { iterate, attractors, least } = start(subgraph, outside, settings);
  const { size, exits } = subgraph;
  const { values } = iterate;
  if (exits.target.length === 0) return iterate;

  const scale = Math.max(Math.abs(least[0]!), Math.abs(least[1]!));
  let widest = 0;
  for (const node of exits.target) widest = Math.max(widest, -outside[2 * node]! - outside[2 * node + 1]!);
  /** Whether the bounds are as close inside as they are at the exits. */
  function isTight(rounding: number): boolean {
    const allowed = widest + 100 * precision + rounding * scale;
    for (let node = 0; node < size; node++) if (-values[2 * node]! - values[2 * node + 1]! > allowed) return false;
    return true;
  }

  let endComponents: EndComponent[] | undefined;
  const findOnce = (): EndComponent[] => (endComponents ??= findEndComponents(subgraph));

  const scratch: Scratch = { before: values.slice(), guess: values.slice(), chosen: iterate.chosen.slice() };

  // Small rises prove nothing by themselves, so the bounds must be tight as well.
  function settles(iterations: number): boolean {
    let [rise, rate] = [NaN, NaN];
    for (let done = 0; done < iterations; done++) {
      scratch.before.set(values);
      const [lastRise, lastRate] = [rise, rate];
      rise = raiseGuarantees(iterate);
      rate = rise / lastRise;
      if (rise > precision && Math.abs(rate - lastRate) < STEADY) {
        extrapolate(iterate, scratch, rate);
        rise = rate = NaN;
        continue;
      }
      if (rise <= precision && isTight(effort === QUICK ? ROUNDING : 0)) return true;
      const deflating = oneSeat && (done >= BEFORE_DEFLATING || rise <= precision);
      if (Math.max(rise, deflating ? deflate(iterate, findOnce()) : 0) <= precision) return false;
    }
    return false;
  }

  if (settles(firstIterations(subgraph))) return capped(iterate, outside);
  const outlooks = [0, 1].map((seat) => ({
    seat,
    vertexOf: attractors[seat] ? verticesOutside(attractors[seat]) : verticesCollapsing(size, findOnce()),
    endless: endless[seat]!,
    least: least[seat]!,
  }));
  const limits = { budget: { left: effort.multiplications }, scale, isTight: () => isTight(4 * Number.EPSILON) };
  if (!solveDirectly(iterate, outside, outlooks, limits)) settles(laterIterations(subgraph, effort));
  return capped(iterate, outside);
}

/** Rounding can lift a value past the best exit, and so make a sure thing look unsure. */
function capped(iterate: Iterate, outside: Float64Array): Iterate {
  const { values, subgraph } = iterate;
  for (const seat of [0, 1]) {
    let most = -Infinity;
    for (const node of subgraph.exits.target) most = Math.max(most, outside[2 * node + seat]!);
    for (let at = seat; at < values.length; at += 2) if (values[at]! > most) values[at] = most;
  }
  return iterate;
}

/** Each seat starts by heading for an exit, which guarantees it the worst of them, or endless play where it can be trapped. */
function start(
  subgraph: Subgraph,
  outside: Float64Array,
  { oneSeat, endless }: Settings,
): { iterate: Iterate; attractors: Int32Array[]; least: number[] } {
  const { size, exits } = subgraph;
  const predecessors = predecessorsOf(subgraph);
  const attractors = (oneSeat ? [0] : [0, 1]).map((seat) => findAttractor(subgraph, predecessors, seat));
  const values = new Float64Array(2 * size);
  const chosen = subgraph.firstChoice.slice(0, size);

  const least = [0, 1].map((seat) => {
    const attractor = attractors[seat];
    let worst = exits.target.length === 0 || attractor?.includes(TRAPPED) ? endless[seat]! : Infinity;
    for (const node of exits.target) worst = Math.min(worst, outside[2 * node + seat]!);
    for (let node = 0; node < size; node++) {
      values[2 * node + seat] = worst;
      if (subgraph.seat[node] === seat && attractor![node] !== TRAPPED) chosen[node] = attractor![node]!;
    }
    return worst;
  });
  return { iterate: { subgraph, gains: gainsOf(subgraph, outside), values, chosen }, attractors, least };
}
