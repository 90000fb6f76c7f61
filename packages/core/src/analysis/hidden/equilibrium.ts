// Finds an approximate Nash equilibrium of a game with hidden information. It builds the game tree, and runs discounted
// counterfactual regret minimisation (cfr.ts) until exact best responses prove that the strategies are within the
// tolerance. It assumes that play ends, and that there is one seat, or two whose scores sum to a constant.

import type { Game, GameTypes, Policy, SeenMoment } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import type { Json } from '../../json/tree.js';
import { withWarnings } from '../../runner/policies.js';
import { type Runner, runnerOf } from '../../runner/runner.js';
import { badOption, checkOptions } from '../../validation/options.js';
import { type Bounds, boundsBetween, EXACT_OPTIONS, type ExactOptions, widthOf } from '../exact/options.js';
import { halfSolved, unsolvable } from '../exact/warnings.js';
import { DiscountedCfr, proportional, workOf } from './cfr.js';
import { type Guaranteed, improveOffPath } from './off-path.js';
import { bestResponseIn, type SequenceForm } from './sequence-form.js';
import { type Strategy, writeStrategy } from './strategy.js';
import { policyOf } from './strategy-policy.js';
import { buildTree } from './tree.js';

/** The options of `equilibrium`. Here `tolerance` is 0.001 by default, and `maxStates` counts unfinished histories. */
export type EquilibriumOptions = Omit<ExactOptions, 'from'>;

/** A strategy that no seat can much improve on, with the score that it guarantees. */
export interface Equilibrium<T extends GameTypes = GameTypes> {
  /**
   * Bounds on seat 0's expected score. Against a best response, `policy` gets the lower bound as seat 0, and concedes
   * the upper bound as seat 1.
   */
  readonly score: Bounds;
  /** Whether the bounds are within the tolerance of each other. */
  readonly converged: boolean;
  /** The number of information sets: the different histories that a seat can have seen when it must choose. */
  readonly infoSets: number;
  /** How many iterations of regret minimisation were run on the whole tree. */
  readonly iterations: number;
  /** Reasons to doubt that the result answers the question that was meant. Show them with the score. */
  readonly warnings: string[];
  /** A policy that plays the equilibrium in any seat. It needs the seat's `history` in its context. */
  readonly policy: Policy<T>;
  /** Returns the policy as JSON, which `strategyPolicy` turns back into a policy. */
  strategy(this: void): Json;
}

/** A solved tree, with a whole-number weight for each decider's sequences. */
interface SolvedTree extends Pick<Equilibrium, 'score' | 'converged' | 'iterations'> {
  readonly form: SequenceForm;
  readonly weights: readonly Float64Array[];
  /** Whether `onProgress` said to stop. */
  readonly wasStopped: boolean;
}

/** The solver stops after this many iterations, or once the iterations have read `work` numbers in all. */
const LIMITS = { iterations: 1e6, work: 2e10 };

/**
 * Solves a game with hidden information, for one seat or for two whose scores sum to a constant. Play must end.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { equilibrium } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // Each seat picks a side of a coin in secret, and seat 0 wins if the sides match.
 * const game = defineGame({
 *   id: 'pennies',
 *   version: 1,
 *   seats: 2,
 *   state: z.object({ picks: z.array(z.string()) }),
 *   action: z.enum(['heads', 'tails']),
 *   setup: () => ({ picks: [] }),
 *   actor: ({ picks }) => picks.length,
 *   actions: () => ['heads', 'tails'],
 *   apply: ({ picks }, side) => void picks.push(side),
 *   outcome({ picks }) {
 *     if (picks.length < 2) return null;
 *     return picks[0] === picks[1] ? { result: 'same', scores: [1, 0] } : { result: 'different', scores: [0, 1] };
 *   },
 *   hidden: { view: () => null, viewEvent: () => null, viewAction: () => null },
 * });
 * const { score, converged } = equilibrium(game);
 * console.log(score.lower.toFixed(2), converged); // 0.50 true
 * ```
 */
export function equilibrium<T extends GameTypes>(game: Game<T>, options: EquilibriumOptions = {}): Equilibrium<T> {
  const runner = runnerOf(game);
  return equilibriumOf(runner, solveTree(runner, options)) as unknown as Equilibrium<T>;
}

/** Wraps a solved tree as the public result. The stored strategy is written only when it is first needed. */
function equilibriumOf(
  runner: Runner,
  { form, weights, score, converged, iterations, wasStopped }: SolvedTree,
): Equilibrium {
  let [strategy, policy]: [Strategy?, Policy?] = [];
  const mend = wasStopped
    ? 'onProgress stopped the work: give it more time.'
    : 'The work reached its limit, which no option raises: make the game smaller, or accept a wider tolerance.';
  const policyWarnings = converged ? [] : [halfSolved(runner, score, mend)];
  const written = (): Strategy =>
    (strategy ??= writeStrategy(runner, form.deciders, weights, form.complete, policyWarnings));
  return {
    score,
    converged,
    infoSets: form.deciders.reduce((sum, { infoSets }) => sum + infoSets.length, 0),
    iterations,
    warnings: form.warnings,
    policy: withWarnings<Policy>(
      (view, context) => (policy ??= policyOf(runner, written()))(view, context),
      policyWarnings,
    ),
    strategy: () => copy(written()) as unknown as Json,
  };
}

/** Builds the game tree and iterates until the bounds meet, the work limit is reached, or `onProgress` stops it. */
function solveTree(runner: Runner, options: EquilibriumOptions): SolvedTree {
  checkOptions('equilibrium', options, EXACT_OPTIONS);
  const { tolerance = 1e-3, onProgress, from } = options as ExactOptions;
  if (from !== undefined) throw badOption('An equilibrium is of the whole game, so from', 'left out', from);
  if (runner.seats > 2)
    throw unsolvable(`${runner.id} has ${runner.seats} seats, and an equilibrium is found for one or two`);
  const [min, max] = runner.scoreRange;
  const whileBuilding: ExactOptions['onProgress'] = ({ states }) =>
    onProgress?.({ states, score: { lower: min, upper: max } });
  const form = buildTree(runner, [0, 1].slice(0, runner.seats), [], {
    maxStates: options.maxStates,
    onProgress: whileBuilding,
  });

  let wasStopped = !form.complete;
  function solved(lower: number, upper: number, weights: Float64Array[], iterations: number): SolvedTree {
    const score = boundsBetween([lower, upper], runner.scoreRange, form.cancellation, tolerance);
    return { form, weights, score, converged: widthOf(score) <= tolerance, iterations, wasStopped };
  }
  if (!form.complete)
    return solved(
      min,
      max,
      form.deciders.map(({ sequences }) => new Float64Array(sequences).fill(1)),
      0,
    );
  if (runner.seats === 1) {
    const { value, behaviour } = bestResponseIn(form, 0);
    return solved(value, value, [behaviour], 0);
  }

  const cfr = new DiscountedCfr(form);
  const size = workOf(form);
  // Rounding the weights must cost far less than the tolerance.
  const stakes = form.payoffs.values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const resolution = 10 ** Math.min(14, Math.max(6, Math.ceil(Math.log10((1000 * stakes) / tolerance))));
  function average(decider: number): Guaranteed {
    const weights = cfr.average(decider).map((chance) => Math.round(chance * resolution));
    return { weights, guarantee: -bestResponseIn(form, 1 - decider, proportional(form, decider, weights)).value };
  }
  let best = [0, 1].map(average);
  const resultSoFar = (): SolvedTree =>
    solved(
      best[0]!.guarantee,
      -best[1]!.guarantee,
      best.map(({ weights }) => weights),
      cfr.iterations,
    );
  const goOn = (): boolean =>
    !(wasStopped ||= onProgress?.({ states: form.states, score: resultSoFar().score }) === false);
  while (goOn() && !resultSoFar().converged && cfr.iterations < Math.min(LIMITS.iterations, LIMITS.work / size)) {
    // Checking the bounds costs about as much as two iterations, so iterations are run in batches between checks.
    for (let left = Math.max(10, Math.min(cfr.iterations / 10, 1e8 / size)); left > 0; left--) cfr.iterate();
    // A strategy's guaranteed score does not rise steadily, so each seat keeps the best strategy that it has had.
    best = best.map((kept, decider) => {
      const latest = average(decider);
      return latest.guarantee > kept.guarantee ? latest : kept;
    });
  }
  best = improveOffPath(form, best, resolution, goOn);
  return resultSoFar();
}

/** A seat's first decision after what it has seen, with each action's chance. */
export interface Opening {
  readonly seat: number;
  readonly history: readonly SeenMoment[];
  readonly mix: readonly { readonly action: unknown; readonly chance: number }[];
}

/** Returns what `equilibrium` returns, together with each seat's first decisions, for a front end to show. */
export function equilibriumWithOpenings(
  game: Game,
  options: EquilibriumOptions,
): Equilibrium & { readonly openings: Opening[] } {
  const runner = runnerOf(game);
  const solved = solveTree(runner, options);
  const openings = solved.form.deciders.flatMap(({ seat, observations, infoSets }, decider) =>
    infoSets
      .filter(({ parent }) => parent === 0)
      // The tree is built from its last branch to its first, so reversing restores the game's own order.
      .reverse()
      .map(({ history, actions, first }) => {
        const weights = solved.weights[decider]!.subarray(first, first + actions.length);
        const total = weights.reduce((a, b) => a + b);
        return {
          seat,
          history: observations.historyAt(history),
          mix: actions.map((action, at) => ({ action, chance: weights[at]! / total })),
        };
      }),
  );
  return { ...equilibriumOf(runner, solved), openings: sortOpenings(openings) };
}

/** Sorts each seat's openings by what it saw: numbers by size, and other values as they first come up for any seat. */
function sortOpenings(openings: readonly Opening[]): Opening[] {
  const places = new Map<unknown, number>();
  function ranksOf(value: unknown): number[] {
    if (typeof value === 'number') return [value];
    if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(ranksOf);
    if (!places.has(value)) places.set(value, places.size);
    return [places.get(value)!];
  }

  const ranked = openings.map((opening) => ({
    opening,
    ranks: [opening.seat, ...ranksOf(opening.history.map(({ view, events, action }) => [view, events, action]))],
  }));
  return ranked.sort((a, b) => lexicographic(a.ranks, b.ranks)).map(({ opening }) => opening);
}

function lexicographic(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((rank, index) => index < b.length && rank !== b[index]);
  return at < 0 ? a.length - b.length : a[at]! - b[at]!;
}
