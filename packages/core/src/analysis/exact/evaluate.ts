// Evaluates policies exactly, as an absorbing Markov chain. Probability flows from the start through the explored
// states, and whatever reaches an unexplored state becomes the distance between the bounds.

import type { Added } from '../../api/added-members.js';
import type { Game, GameTypes, Policy } from '../../game/game.js';
import { type Policies, seatPolicies, warningsFrom } from '../../runner/policies.js';
import { checkedStartState, type Runner, runnerOf } from '../../runner/runner.js';
import { checkOptions } from '../../validation/options.js';
import { onPolicySpace } from './explore/policy-space.js';
import { type Assessment, refine, tryToFinish } from './explore/refine.js';
import type { StateSpace } from './explore/state-space.js';
import { type Fractions, policyFractions } from './fractions/policy-fractions.js';
import { orWarning } from './fractions/rationals.js';
import { Condensation } from './graph/condensation.js';
import { ROOT } from './graph/graph.js';
import {
  type Bounds,
  boundsBetween,
  cancellationOf,
  FRACTION_OPTIONS,
  type FractionOptions,
  limitsOf,
  type Progress,
  widthOf,
} from './options.js';
import { findFlow } from './values/flow.js';
import { type Effort, QUICK, THOROUGH } from './values/interval-iteration.js';
import { loopWarnings } from './warnings.js';

/** The options of `evaluate`: those of every exact tool, and `fractions`. */
export type EvaluateOptions<T extends GameTypes = GameTypes> = FractionOptions<T>;

/** The chances of each result and the expected score, when the seats play given policies. */
export interface Evaluation<T extends GameTypes = GameTypes> extends Added<EvaluationAdditions> {
  /** The chance of each result that was reached. */
  readonly results: Readonly<Record<T['result'], Bounds>>;
  /** Seat 0's expected score. */
  readonly score: Bounds;
  /** With `fractions`, the score and results in lowest terms, as `'244/495'` or `'3'`; or `null`, and `warnings` says why. */
  readonly fractions?: Fractions<T['result']> | null;
  /** The expected number of steps, or `null` unless every state was explored and play always ends. */
  readonly meanSteps: number | null;
  /** Whether every pair of bounds is within the tolerance. */
  readonly converged: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
}

interface EvaluationAdditions {
  /**
   * Messages that explain why the bounds are apart (if the game can be rewritten so that they meet), why `fractions` is
   * `null`, and whether a policy came from a solver that did not converge.
   */
  readonly warnings: string[];
}

/**
 * If the score's range is infinite, exploring ends when the unexplored chance is this many times smaller than the
 * tolerance.
 */
const TOLERANCE_MARGIN = 1e6;

/**
 * Finds a policy's exact odds, by enumerating every outcome of the game's dice and of the policy's own.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { evaluate } from 'rollstep/analysis';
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
 * const { results, fractions } = evaluate(game, () => 'roll', { fractions: true });
 * console.log(results.won.lower.toFixed(3), fractions.score); // 0.306 11/36
 * ```
 */
export function evaluate<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<EvaluateOptions<T>> = {},
): Evaluation<T> {
  const runner = runnerOf(game);
  checkOptions('evaluate', options, FRACTION_OPTIONS, arguments[3]);
  const policies = seatPolicies(runner, policy);
  return onPolicySpace(runner, policies, options, (space) => evaluateIn(space, runner, policies, options));
}

function evaluateIn(
  space: StateSpace,
  runner: Runner,
  policies: readonly Policy[],
  options: EvaluateOptions,
): Evaluation {
  const limits = limitsOf(options);
  let stopped = false;
  const onProgress = (progress: Progress): boolean => !(stopped ||= options.onProgress?.(progress) === false);
  let latest = refine(space, ROOT, { ...options, onProgress }, (effort) => assess(space, limits.tolerance, effort));

  const goOn = (): boolean => onProgress({ states: space.explored, score: latest.score });
  const exact = options.fractions
    ? orWarning(() =>
        policyFractions(space, { runner, policies, limits, goOn, from: checkedStartState(runner, options.from) }),
      )
    : undefined;

  // The mean length needs every state, because play from even an unlikely state could last long enough to change it.
  if (latest.gap <= limits.tolerance && latest.meanSteps === null && !stopped) {
    tryToFinish(space, latest, goOn);
    if (space.frontier(ROOT).length === 0) {
      latest = assess(space, limits.tolerance, QUICK);
      if (!latest.counted || !latest.converged) latest = assess(space, limits.tolerance, THOROUGH);
    }
  }
  const { results, score, meanSteps, converged } = latest;
  return {
    results,
    score,
    ...(exact && { fractions: exact.value }),
    meanSteps,
    converged,
    states: space.explored,
    warnings: [
      ...(converged ? [] : loopWarnings(space)),
      ...(exact?.warnings ?? []),
      ...(warningsFrom(policies).warnings ?? []),
    ],
  };
}

/**
 * An evaluation of the explored states. `counted` is false if play always ends but its mean length needs more effort.
 */
type Assessed = Omit<Evaluation, 'states' | 'warnings'> & Assessment & { readonly counted: boolean };

/** Computes bounds on the results and the score from the states that have been explored so far. */
function assess(space: StateSpace, tolerance: number, effort: Effort): Assessed {
  const { graph, outcomes, runner } = space;
  const [min, max] = runner.scoreRange;
  const { arrived, endless, circling, steps } = findFlow(graph, new Condensation(graph), effort);
  const frontier = space.frontier(ROOT);
  const explorable = frontier.reduce((sum, node) => sum + arrived[node]!, circling);
  const unknown = explorable + (arrived[space.rest] ?? 0);
  const isWhole = frontier.length === 0 && space.rest === -1;
  // Rounding leaves the sum of all chances a little off 1, so each chance is divided by that sum.
  const total = endless.reduce(
    (sum, { chance }) => sum + chance,
    [...outcomes.keys()].reduce((sum, node) => sum + arrived[node]!, unknown),
  );

  const extremes: [number, number] = [0, 0];
  let [lowest, highest] = isWhole ? [max, min] : [min, max];
  // An infinite score makes the bound infinite, even if its chance has underflowed to zero.
  function count(chance: number, lower: number, upper: number): void {
    extremes[0] += Number.isFinite(lower) ? (chance / total) * lower : lower;
    extremes[1] += Number.isFinite(upper) ? (chance / total) * upper : upper;
    [lowest, highest] = [Math.min(lowest, lower), Math.max(highest, upper)];
  }
  const chances = new Map<string, number>();
  for (const [node, { result, scores }] of outcomes) {
    chances.set(result, (chances.get(result) ?? 0) + arrived[node]!);
    count(arrived[node]!, scores[0]!, scores[0]!);
  }
  for (const { nodes, chance } of endless) count(chance, ...scoreOfEndless(space, nodes));
  if (!isWhole || circling > 0) count(unknown, lowest, highest);

  const defined = [
    Number.isNaN(extremes[0]) ? min : extremes[0],
    Number.isNaN(extremes[1]) ? max : extremes[1],
  ] as const;
  const score = boundsBetween(defined, runner.scoreRange, cancellationOf(outcomes.values()), tolerance);
  const width = Math.max(unknown / total, widthOf(score));
  const chanceOf = (chance: number): Bounds =>
    boundsBetween([chance / total, (chance + unknown) / total], [0, 1], 0, 0);
  const ends = isWhole && endless.length === 0;
  return {
    results: Object.fromEntries(Array.from(chances, ([result, chance]) => [result, chanceOf(chance)])),
    score,
    meanSteps: ends ? steps : null,
    counted: !ends || steps !== null,
    converged: width <= tolerance,
    // Infinite bounds meet only once every state is explored. Until then, the gap is measured by the unexplored chance.
    gap: width === Infinity ? explorable * TOLERANCE_MARGIN : width,
    weights: () => arrived,
  };
}

/**
 * Returns bounds on the score of play that cycles among `nodes` for ever. Such play keeps what it has `earned`. In a
 * game without `earned`, a lone seat gets the lowest score, and with more seats the score may be anywhere in the range.
 */
function scoreOfEndless(space: StateSpace, nodes: Int32Array): [lower: number, upper: number] {
  const { earned, seats, scoreRange } = space.runner;
  if (!earned) return [scoreRange[0], scoreRange[seats === 1 ? 0 : 1]];
  const kept = Array.from(nodes, (node) => earned(space.stateOf(node))[0]!);
  return [kept.reduce((a, b) => Math.min(a, b)), kept.reduce((a, b) => Math.max(a, b))];
}
