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
import { type Distribution, labelling, type Reach, settle, Tally } from './tally.js';
import { DOUBLES } from './values/arithmetic.js';
import { eliminate, NODE_COST } from './values/elimination.js';
import { rowsOf, sum } from './values/flow.js';
import { type Effort, firstIterations, laterIterations, QUICK, THOROUGH } from './values/interval-iteration.js';

/** What `visits` measures, and how far it explores. */
export interface VisitsOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** A measure of each state in which a seat acts. */
  readonly of: (state: T['state'], config: T['config']) => Json;
}

/** Shares are sure only once all is explored. Short of that, exploring ends this many times below the tolerance. */
const NEXT_TO_NOTHING = 1e6;

/**
 * Where a policy spends its steps: each value's expected visits, as a share of the expected length. Where play may
 * never end, they are the long-run shares, given that it does not. They are estimates unless `converged`.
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
    const { reach } = settle(space, options, gapOf, () => ({ countVisits: true, noWayOut: space.rest }));
    const tally = new Tally();
    const count = (node: number, weight: number): void => tally.add(labelOf(inner(space.stateOf(node))), weight);
    const { absent, error } =
      reach.endless.length > 0 ? countLongRun(reach, tolerance, count) : countVisits(reach, count);
    // However unlikely a branch is, play from it could last long enough to change every share.
    return { ...tally.distribution(absent, error <= tolerance && space.rest === -1), ...warningsFrom(policies) };
  }
  return onPolicySpace(runner, policies, options, measure, { needs: 'every branch' });
}

function gapOf({ endless, explorable, forEver, isWhole, steps }: Reach): number {
  if (endless.length > 0) return explorable === 0 ? 0 : explorable / (explorable + forEver);
  if (isWhole) return steps === null ? 1 : 0;
  return Math.max(explorable * NEXT_TO_NOTHING, Number.MIN_VALUE);
}

type Count = (node: number, weight: number) => void;

/** The weight that no value got, and how far off the shares can be. */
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

/** Each component that play never leaves has shares of its own, and weighs as much as the chance of entering it. */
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

/** The long-run share of each node of a component that play never leaves, and how far off they can be in all. */
export interface Stationary {
  readonly shares: Float64Array;
  readonly error: number;
}

/** A step that moves less than this in all is lost in rounding. */
const NOISE = 4 * Number.EPSILON;

/** In a component of more nodes than this, iterating is mostly the quicker way. */
const LARGE = 1000;

/** A lazy step moves only this part of each share, so that a periodic chain settles too. */
const MOVES = 7 / 8;

/** Iteration aims at an error this many times below the tolerance. */
const SPARE = 10;

/** Solves for the shares, or iterates until they are proved near enough: each way with a little effort, then with a lot. */
export function findStationary(subgraph: Subgraph, tolerance: number): Stationary {
  const shares = new Float64Array(subgraph.size).fill(1 / subgraph.size);
  function iterated(rounds: number): Stationary {
    const moved = iterate(subgraph, shares, rounds);
    // Shares that one move changes by `d` are within twice `d` times any node's longest hitting time of the true ones.
    const time = hittingTime(subgraph, heaviestOf(shares), rounds, tolerance / SPARE / (2 * moved));
    return { shares, error: Math.min(2, 2 * moved * time) };
  }

  const isLarge = subgraph.size > LARGE;
  const first = iterated((isLarge ? 4 : 1) * firstIterations(subgraph));
  if (isLarge && first.error <= tolerance / SPARE) return first;
  const solved = solveFrom(subgraph, heaviestOf(shares), QUICK);
  if (solved) return solved;
  const later = iterated(laterIterations(subgraph, THOROUGH));
  return (later.error > tolerance && solveFrom(subgraph, heaviestOf(shares), THOROUGH)) || later;
}

/** The shares are those of the visits between two returns to `home`, whatever the period. A common home avoids overflow. */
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

/** Power iteration, in lazy steps. It returns how much the last one moved. */
function iterate({ size, firstEdge, target, chance, leak }: Subgraph, shares: Float64Array, rounds: number): number {
  const next = new Float64Array(size);
  let moved = 2;
  for (let round = 0; round < rounds && moved > NOISE; round++) {
    for (let node = 0; node < size; node++) next[node] = shares[node]! * (1 - MOVES + MOVES * leak[node]!);
    for (let node = 0; node < size; node++) {
      const moving = shares[node]! * MOVES;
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
 * An upper bound on the expected lazy steps to `home`, from anywhere: `k / least`, if `k` of them get there with a
 * chance of `least` or more. It stops at a bound that is low `enough`.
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
      after = MOVES * after + (1 - MOVES) * reaches[node]!;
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
