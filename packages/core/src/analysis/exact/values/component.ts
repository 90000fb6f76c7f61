// Solves one strongly connected component, by choosing among the methods in this folder. Interval iteration goes first,
// because it is quick on most components. If it has not converged after a few rounds, strategy iteration solves the
// component directly. If that is over budget, interval iteration goes on for as long as the effort allows.

import { type EndComponent, findEndComponents, type Subgraph } from '../graph/subgraph.js';
import { findInitialBounds } from './initial-bounds.js';
import {
  deflate,
  firstIterations,
  type Iteration,
  laterIterations,
  QUICK,
  ROUNDING,
  raiseGuarantees,
  type Settings,
} from './interval-iteration.js';
import { collapseEndComponents, solveDirectly, verticesOfAttractor } from './strategy-iteration.js';

/** End components are costly to find, so deflation waits for this many iterations, unless the values stall sooner. */
const ROUNDS_BEFORE_DEFLATING = 12;

/** The limit is extrapolated once the rate of convergence changes by less than this between two rounds. */
const STEADY_RATE_CHANGE = 1e-5;

/**
 * Finds both seats' guarantees and choices in a component. `outside` holds the guarantees of the whole graph's nodes,
 * which must be final for every node that the component's exits lead to.
 */
export function solveComponent(subgraph: Subgraph, outside: Float64Array, settings: Settings): Iteration {
  const { oneSeat, endless, precision, effort } = settings;
  let endComponents: EndComponent[] | undefined;
  const getEndComponents = (): EndComponent[] => (endComponents ??= findEndComponents(subgraph));
  const { iteration, attractors, least, scale } = findInitialBounds(subgraph, outside, settings, getEndComponents);
  const { size, exits } = subgraph;
  const { values } = iteration;
  if (exits.target.length === 0) return iteration;

  // Find the widest gap at any exit. Two bounds at the same infinity give NaN, which the comparison skips.
  let widestExitGap = 0;
  for (let exit = 0; exit < exits.target.length; exit++) {
    const at = 2 * exits.target[exit]!;
    if (-outside[at]! - outside[at + 1]! > widestExitGap) widestExitGap = -outside[at]! - outside[at + 1]!;
  }
  /** Returns whether no node's bounds are further apart than the widest exit's, allowing for `rounding`. */
  function isTight(rounding: number): boolean {
    const allowed = widestExitGap + 100 * precision + rounding * scale;
    for (let node = 0; node < size; node++) if (-values[2 * node]! - values[2 * node + 1]! > allowed) return false;
    return true;
  }

  const scratch: Scratch = { before: values.slice(), guess: values.slice(), chosen: iteration.chosen.slice() };

  // Runs interval iteration and returns whether it converged. A small change in one round does not prove convergence,
  // so the bounds must be tight as well.
  function converges(iterations: number): boolean {
    let [rise, rate] = [NaN, NaN];
    for (let done = 0; done < iterations; done++) {
      scratch.before.set(values);
      const [lastRise, lastRate] = [rise, rate];
      rise = raiseGuarantees(iteration);
      rate = rise / lastRise;
      if (rise > precision && Math.abs(rate - lastRate) < STEADY_RATE_CHANGE) {
        extrapolate(iteration, scratch, rate);
        rise = rate = NaN;
        continue;
      }
      if (rise <= precision && isTight(effort === QUICK ? ROUNDING : 0)) return true;
      const deflating = oneSeat && (done >= ROUNDS_BEFORE_DEFLATING || rise <= precision);
      if (Math.max(rise, deflating ? deflate(iteration, getEndComponents()) : 0) <= precision) return false;
    }
    return false;
  }

  if (converges(firstIterations(subgraph))) return capAtBestExit(iteration, outside);
  const problems = [0, 1].flatMap((seat) => {
    const isUpper = oneSeat && seat === 1;
    const attractor = attractors[seat];
    // An infinite upper bound cannot be improved, so strategy iteration skips it.
    if (isUpper && !attractor && least[seat] === -Infinity) return [];
    const vertexOf = isUpper
      ? collapseEndComponents(size, getEndComponents(), attractor)
      : verticesOfAttractor(attractor!);
    return {
      seat,
      vertexOf,
      first: (isUpper && attractor) || iteration.chosen,
      endless: endless[seat]!,
      least: least[seat]!,
    };
  });
  const limits = { budget: { left: effort.multiplications }, scale, isTight: () => isTight(4 * Number.EPSILON) };
  if (!solveDirectly(iteration, outside, problems, limits)) converges(laterIterations(subgraph, effort));
  return capAtBestExit(iteration, outside);
}

/**
 * Caps each value at the best exit's, in a game without rewards. Rounding can lift a value above that, which would make
 * a certain result look uncertain.
 */
function capAtBestExit(iteration: Iteration, outside: Float64Array): Iteration {
  const { values, subgraph } = iteration;
  const { target } = subgraph.exits;
  for (const seat of subgraph.reward ? [] : [0, 1]) {
    let most = -Infinity;
    for (let exit = 0; exit < target.length; exit++) most = Math.max(most, outside[2 * target[exit]! + seat]!);
    for (let at = seat; at < values.length; at += 2)
      if (values[at]! > most && values[at]! < Infinity) values[at] = most;
  }
  return iteration;
}

/** The fraction of the way to the estimated limit that an extrapolation jumps. */
const JUMP_FRACTION = 0.9999;
/** A rate of convergence this close to 1, or closer, is too unreliable to extrapolate from. */
const MAX_RATE = 0.99;

/** Buffers that `extrapolate` reuses, to check its guess and to undo a wrong one. */
interface Scratch {
  readonly before: Float64Array;
  readonly guess: Float64Array;
  readonly chosen: Int32Array;
}

/**
 * Speeds up convergence by Aitken's extrapolation (1926). If each round raises the values by `rate` times as much as
 * the round before, their limit is the sum of a geometric series, and the values jump to just short of it.
 *
 * One more round must then raise every value that jumped, which proves that the new values are still guarantees.
 * Otherwise the jump is undone. On entry, `before` holds the values from before the last round.
 */
function extrapolate(iteration: Iteration, { before, guess, chosen }: Scratch, rate: number): void {
  const { values } = iteration;
  if (!(rate > 0 && rate < MAX_RATE)) return;
  const factor = (JUMP_FRACTION * rate) / (1 - rate);
  chosen.set(iteration.chosen);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    values[at] = guess[at] = value === before[at] ? value : value + factor * (value - before[at]!);
    before[at] = value;
  }
  raiseGuarantees(iteration);
  for (let at = 0; at < values.length; at++) {
    if (guess[at] === before[at] || values[at]! - guess[at]! > 4 * Number.EPSILON * Math.abs(guess[at]!)) continue;
    values.set(before);
    iteration.chosen.set(chosen);
    return;
  }
}
