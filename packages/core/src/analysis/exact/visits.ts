// Finds the share of its steps that a policy spends in each kind of state. If play ends, the shares are the expected
// visits of an absorbing Markov chain. If it does not, they come from the stationary distribution of each closed
// component, which is found by state elimination or by power iteration.

import type { Game, GameTypes } from '../../game/game.js';
import type { Json } from '../../json/tree.js';
import { type Policies, seatPolicies, warningsFrom } from '../../runner/policies.js';
import { runnerOf } from '../../runner/runner.js';
import { aFunction, checkOptions } from '../../validation/options.js';
import { onPolicySpace } from './explore/policy-space.js';
import type { StateSpace } from './explore/state-space.js';
import { ROOT, TINY } from './graph/graph.js';
import type { Subgraph } from './graph/subgraph.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from './options.js';
import { type Distribution, exploreUntilConverged, labelling, type Reach, Tally } from './tally.js';
import { DOUBLES } from './values/arithmetic.js';
import { eliminate, NODE_COST } from './values/elimination.js';
import { rowsOf, sum } from './values/flow.js';
import { type Effort, firstIterations, laterIterations, QUICK, THOROUGH } from './values/interval-iteration.js';

/** What `visits` measures, and how far it explores. */
export interface VisitsOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** A function that measures each state in which a seat acts. This option is required. */
  readonly of: (state: T['state'], config: T['config']) => Json;
}

/**
 * The shares are proved only once every state is explored. Failing that, exploring ends when the unexplored chance is
 * this many times smaller than the tolerance.
 */
const TOLERANCE_MARGIN = 1e6;

/**
 * Finds where a policy spends its steps: each value's expected visits, as a share of the game's expected length. If
 * play may never end, the shares are the long-run ones, given that it does not end. They are only estimates unless
 * `converged` is true.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { visits } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // The player has two rolls of a die in which to get a six.
 * const game = defineGame({
 *   id: 'six',
 *   version: 1,
 *   state: z.object({ face: z.int(), rolls: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ face: 0, rolls: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, _, { dice }) {
 *     state.face = dice.int(1, 6);
 *     state.rolls += 1;
 *   },
 *   outcome({ face, rolls }) {
 *     if (face === 6) return { result: 'won', scores: [1] };
 *     return rolls === 2 ? { result: 'lost', scores: [0] } : null;
 *   },
 * });
 * const { values } = visits(game, () => 'roll', { of: ({ rolls }) => rolls });
 * console.log(values[0].value, values[0].chance.toFixed(3)); // 0 0.545
 * ```
 */
export function visits<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<VisitsOptions<T>>,
): Distribution {
  const runner = runnerOf(game);
  checkOptions('visits', options, { ...EXACT_OPTIONS, of: aFunction });
  const labelOf = labelling('visits', runner, options.of);
  const { tolerance } = limitsOf(options);

  const policies = seatPolicies(runner, policy);
  function measure(space: StateSpace, inner: (state: unknown) => unknown): Distribution {
    const { reach } = exploreUntilConverged(space, options, gapOf, () => ({ countVisits: true, noWayOut: space.rest }));
    const tally = new Tally();
    const count = (node: number, weight: number): void => tally.add(labelOf(inner(space.stateOf(node))), weight);
    const { absent, error } =
      reach.endless.length > 0 ? countLongRun(reach, tolerance, count) : countVisits(reach, count);
    // Any unfollowed branch prevents convergence, because play from it could last long enough to change every share.
    return { ...tally.distribution(absent, error <= tolerance && space.rest === -1), ...warningsFrom(policies) };
  }
  return onPolicySpace(runner, policies, options, measure, { needs: 'every branch' });
}

function gapOf({ endless, explorable, forEver, isWhole, steps }: Reach): number {
  if (endless.length > 0) return explorable === 0 ? 0 : explorable / (explorable + forEver);
  if (isWhole) return steps === null ? 1 : 0;
  return Math.max(explorable * TOLERANCE_MARGIN, Number.MIN_VALUE);
}

type Count = (node: number, weight: number) => void;

/** `absent` is the weight that belongs to no known value, and `error` bounds the total error of the shares. */
interface Counted {
  readonly absent: number;
  readonly error: number;
}

function countVisits({ visits, explorable, unfollowed, isWhole, steps }: Reach, count: Count): Counted {
  const most = visits!.reduce((a, b) => Math.max(a, b), 1);
  if (most === Infinity) return { absent: 1, error: Infinity };
  for (const [node, times] of visits!.entries()) if (node !== ROOT && times > 0) count(node, times / most);
  return isWhole && steps !== null
    ? { absent: unfollowed / most, error: 0 }
    : { absent: (explorable + unfollowed) / most, error: Infinity };
}

/**
 * Counts long-run shares. Each component that play never leaves has its own stationary distribution, weighted by the
 * chance of entering it.
 */
function countLongRun(reach: Reach, tolerance: number, count: Count): Counted {
  const { endless, explorable, unfollowed, forEver, condensation, isWhole } = reach;
  const isOnly = isWhole && endless.length === 1;
  const total = forEver + explorable + unfollowed;
  const absent = isOnly || total === 0 ? 0 : (explorable + unfollowed) / total;
  let error = isOnly || forEver >= TINY ? absent : Infinity;
  for (const { component, nodes, chance } of endless) {
    const weight = isOnly || total === 0 ? 1 : chance / total;
    const stationary = findStationary(condensation.subgraph(component), tolerance);
    for (const [at, node] of nodes.entries()) count(node, weight * stationary.shares[at]!);
    error += weight * stationary.error;
  }
  return { absent, error };
}

/** The stationary distribution of a component that play never leaves, with a bound on its total error. */
interface Stationary {
  readonly shares: Float64Array;
  readonly error: number;
}

/** Power iteration stops when a step changes the shares by less than this in total, which is only rounding error. */
const NOISE = 4 * Number.EPSILON;

/** In a component with more nodes than this, power iteration is usually quicker than elimination. */
const LARGE = 1000;

/** A step of the lazy chain moves only this fraction of each share, so that a periodic chain converges too. */
const MOVING_SHARE = 7 / 8;

/** Iteration aims at an error this many times below the tolerance. */
const SAFETY_FACTOR = 10;

/**
 * Finds a stationary distribution. It tries power iteration and elimination with a small budget, and then both with a
 * large one.
 */
function findStationary(subgraph: Subgraph, tolerance: number): Stationary {
  const shares = new Float64Array(subgraph.size).fill(1 / subgraph.size);
  function iterated(rounds: number): Stationary {
    const moved = iterate(subgraph, shares, rounds);
    // If one step changes the shares by `d`, their error is at most `2 * d` times the longest expected time to hit any
    // one chosen node.
    const time = hittingTime(subgraph, heaviestOf(shares), rounds, tolerance / SAFETY_FACTOR / (2 * moved));
    return { shares, error: Math.min(2, 2 * moved * time) };
  }

  const isLarge = subgraph.size > LARGE;
  const first = iterated((isLarge ? 4 : 1) * firstIterations(subgraph));
  if (isLarge && first.error <= tolerance / SAFETY_FACTOR) return first;
  const solved = solveFrom(subgraph, heaviestOf(shares), QUICK);
  if (solved) return solved;
  const later = iterated(laterIterations(subgraph, THOROUGH));
  return (later.error > tolerance && solveFrom(subgraph, heaviestOf(shares), THOROUGH)) || later;
}

/**
 * Finds the shares by elimination, as the expected visits between two returns to the node `home`, which works for any
 * period. A frequently visited `home` avoids overflow. Returns undefined if the budget is too small or the numbers
 * overflow.
 */
function solveFrom(subgraph: Subgraph, home: number, { multiplications }: Effort): Stationary | undefined {
  if (NODE_COST * subgraph.size + subgraph.target.length > multiplications) return undefined;
  const rows = rowsOf(subgraph).map(({ to }) => ({
    to: to.filter(([next]) => next !== home),
    leak: to.find(([next]) => next === home)?.[1] ?? 0,
  }));
  const visits = eliminate(rows, DOUBLES, { left: multiplications })?.visits(
    rows.map((_, node) => Number(node === home)),
  );
  const total = visits ? visits.reduce((a, b) => a + b) : Number.NaN;
  return Number.isFinite(total) ? { shares: Float64Array.from(visits!, (some) => some / total), error: 0 } : undefined;
}

/**
 * Runs power iteration on the lazy chain, changing `shares` in place, and returns how much the last step changed them.
 */
function iterate({ size, firstEdge, target, chance, leak }: Subgraph, shares: Float64Array, rounds: number): number {
  const next = new Float64Array(size);
  let moved = 2;
  for (let round = 0; round < rounds && moved > NOISE; round++) {
    for (let node = 0; node < size; node++)
      next[node] = shares[node]! * (1 - MOVING_SHARE + MOVING_SHARE * leak[node]!);
    for (let node = 0; node < size; node++) {
      const moving = shares[node]! * MOVING_SHARE;
      if (moving < TINY) continue;
      for (let edge = firstEdge[node]!; edge < firstEdge[node + 1]!; edge++)
        next[target[edge]!]! += moving * chance[edge]!;
    }
    moved = 0;
    for (let node = 0; node < size; node++) moved += Math.abs(next[node]! - shares[node]!);
    shares.set(next);
  }
  const total = sum(shares);
  for (let node = 0; node < size; node++) shares[node]! /= total;
  return Math.max(moved, Number.EPSILON);
}

/**
 * Returns an upper bound on the expected number of lazy steps from any node to `home`. If `k` steps reach it with a
 * chance of at least `least` from everywhere, the bound is `k / least`. The search stops once the bound is at most
 * `enough`.
 */
function hittingTime(
  { size, firstEdge, target, chance, leak }: Subgraph,
  home: number,
  rounds: number,
  enough: number,
): number {
  let [reaches, next] = [new Float64Array(size), new Float64Array(size)];
  let best = Infinity;
  for (let round = 1; round <= rounds && best > Math.max(enough, round); round++) {
    reaches[home] = 1;
    let least = 1;
    for (let node = 0; node < size; node++) {
      let after = reaches[node]! * leak[node]!;
      for (let edge = firstEdge[node]!; edge < firstEdge[node + 1]!; edge++)
        after += chance[edge]! * reaches[target[edge]!]!;
      after = MOVING_SHARE * after + (1 - MOVING_SHARE) * reaches[node]!;
      next[node] = after < TINY ? 0 : after;
      least = Math.min(least, next[node]!);
    }
    [reaches, next] = [next, reaches];
    best = Math.min(best, round / least);
  }
  return best;
}

function heaviestOf(shares: Float64Array): number {
  return shares.reduce((best, share, node) => (share > shares[best]! ? node : best), 0);
}
