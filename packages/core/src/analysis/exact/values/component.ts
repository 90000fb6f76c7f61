import { type EndComponent, findEndComponents, type Subgraph } from '../graph/subgraph.js';
import { startOf } from './initial-bounds.js';
import {
  deflate,
  firstIterations,
  type Iterate,
  laterIterations,
  QUICK,
  ROUNDING,
  raiseGuarantees,
  type Settings,
} from './interval-iteration.js';
import { solveDirectly, verticesCollapsing, verticesOutside } from './strategy-iteration.js';

/** End components are costly to find, so they are looked for only if this many iterations do not settle. */
const BEFORE_DEFLATING = 12;

/** Once the rate of convergence changes by less than this from one round to the next, the limit can be guessed. */
const STEADY = 1e-5;

/** Interval iteration, which is quick on most components, and a direct solution for those where it is not. */
export function solveComponent(subgraph: Subgraph, outside: Float64Array, settings: Settings): Iterate {
  const { oneSeat, endless, precision, effort } = settings;
  let endComponents: EndComponent[] | undefined;
  const findOnce = (): EndComponent[] => (endComponents ??= findEndComponents(subgraph));
  const { iterate, attractors, least, scale } = startOf(subgraph, outside, settings, findOnce);
  const { size, exits } = subgraph;
  const { values } = iterate;
  if (exits.target.length === 0) return iterate;

  // Bounds that are both at the same infinity have no gap, and no comparison holds for their NaN.
  let widest = 0;
  for (let exit = 0; exit < exits.target.length; exit++) {
    const at = 2 * exits.target[exit]!;
    if (-outside[at]! - outside[at + 1]! > widest) widest = -outside[at]! - outside[at + 1]!;
  }
  /** Whether the bounds are as close inside as they are at the exits. */
  function isTight(rounding: number): boolean {
    const allowed = widest + 100 * precision + rounding * scale;
    for (let node = 0; node < size; node++) if (-values[2 * node]! - values[2 * node + 1]! > allowed) return false;
    return true;
  }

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
  const outlooks = [0, 1].flatMap((seat) => {
    const isUpper = oneSeat && seat === 1;
    const attractor = attractors[seat];
    // An upper bound without limit needs no solving.
    if (isUpper && !attractor && least[seat] === -Infinity) return [];
    const vertexOf = isUpper ? verticesCollapsing(size, findOnce(), attractor) : verticesOutside(attractor!);
    return {
      seat,
      vertexOf,
      first: (isUpper && attractor) || iterate.chosen,
      endless: endless[seat]!,
      least: least[seat]!,
    };
  });
  const limits = { budget: { left: effort.multiplications }, scale, isTight: () => isTight(4 * Number.EPSILON) };
  if (!solveDirectly(iterate, outside, outlooks, limits)) settles(laterIterations(subgraph, effort));
  return capped(iterate, outside);
}

/** Rounding can lift a value past the best exit, and so make a sure thing look unsure. */
function capped(iterate: Iterate, outside: Float64Array): Iterate {
  const { values, subgraph } = iterate;
  const { target } = subgraph.exits;
  for (const seat of subgraph.reward ? [] : [0, 1]) {
    let most = -Infinity;
    for (let exit = 0; exit < target.length; exit++) most = Math.max(most, outside[2 * target[exit]! + seat]!);
    for (let at = seat; at < values.length; at += 2)
      if (values[at]! > most && values[at]! < Infinity) values[at] = most;
  }
  return iterate;
}

/** The part of the way to the guessed limit that is taken, and the slowest rate that is trusted. */
const NEARLY_ALL = 0.9999;
const SLOWEST = 0.99;

/** Room for what `extrapolate` must remember. */
export interface Scratch {
  readonly before: Float64Array;
  readonly guess: Float64Array;
  readonly chosen: Int32Array;
}

/**
 * Aitken's extrapolation. If each round's rises are `rate` times the last's, the limit is known, so this jumps to just
 * short of it. One more round must then raise every value that jumped, which proves them guarantees too. If it does
 * not, all is put back. `before` holds the values before the last round.
 */
export function extrapolate(iterate: Iterate, { before, guess, chosen }: Scratch, rate: number): void {
  const { values } = iterate;
  if (!(rate > 0 && rate < SLOWEST)) return;
  const factor = (NEARLY_ALL * rate) / (1 - rate);
  chosen.set(iterate.chosen);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    values[at] = guess[at] = value === before[at] ? value : value + factor * (value - before[at]!);
    before[at] = value;
  }
  raiseGuarantees(iterate);
  for (let at = 0; at < values.length; at++) {
    if (guess[at] === before[at] || values[at]! - guess[at]! > 4 * Number.EPSILON * Math.abs(guess[at]!)) continue;
    values.set(before);
    iterate.chosen.set(chosen);
    return;
  }
}
