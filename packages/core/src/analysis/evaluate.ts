import type { Game, GameTypes } from '../engine/game.js';
import { checkOptions } from '../engine/options.js';
import { type Policies, seatPolicies } from '../engine/policies.js';
import { runnerOf } from '../engine/runner.js';
import { type Bounds, boundsBetween, cancellationOf } from './exact/bounds.js';
import { exploreHeaviest } from './exact/explore/frontier.js';
import { onPolicySpace } from './exact/explore/policy-space.js';
import { type Assessment, refine } from './exact/explore/refine.js';
import type { StateSpace } from './exact/explore/state-space.js';
import { Condensation } from './exact/graph/condensation.js';
import { ROOT } from './exact/graph/graph.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from './exact/options.js';
import { type Effort, QUICK, THOROUGH } from './exact/solve/effort.js';
import { findFlow } from './exact/solve/flow.js';

/** How a policy fares. */
export interface Evaluation<T extends GameTypes = GameTypes> {
  /** The chance of each result that was reached. */
  readonly results: Readonly<Record<T['result'], Bounds>>;
  /** Seat 0's expected score. */
  readonly score: Bounds;
  /** The expected number of steps, or `null` unless every state was explored and play always ends. */
  readonly meanSteps: number | null;
  /** Whether every pair of bounds is within the tolerance. */
  readonly converged: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
}

/** Once the bounds have met, at most this many more states are explored to learn the mean length. */
const FOR_THE_LENGTH = 50_000;

/** A policy's exact odds, from every branch of the game's dice and of its own. */
export function evaluate<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<ExactOptions<T>> = {},
): Evaluation<T> {
  const runner = runnerOf(game);
  checkOptions('evaluate', options, EXACT_OPTIONS);
  return onPolicySpace(runner, seatPolicies(runner, policy), options, (space) => evaluateIn(space, options));
}

function evaluateIn(space: StateSpace, options: ExactOptions): Evaluation {
  const limits = limitsOf(options);
  let stopped = false;
  const onProgress: ExactOptions['onProgress'] = (progress) => !(stopped = options.onProgress?.(progress) === false);
  let latest = refine(space, ROOT, { ...options, onProgress }, (effort) => assess(space, limits.tolerance, effort));

  // However unlikely a state is, play from it could last long enough to change the mean.
  if (latest.converged && latest.meanSteps === null && !stopped) {
    const goOn = (): boolean => onProgress({ states: space.explored, score: latest.score }) as boolean;
    const limit = space.explored + Math.min(space.explored, FOR_THE_LENGTH);
    exploreHeaviest(space, space.graph.frontier(ROOT), latest.weights(), limit, goOn);
    if (space.graph.frontier(ROOT).length === 0) {
      latest = assess(space, limits.tolerance, QUICK);
      if (!latest.counted) latest = assess(space, limits.tolerance, THOROUGH);
    }
  }
  const { results, score, meanSteps, converged } = latest;
  return { results, score, meanSteps, converged, states: space.explored };
}

function assess(
  space: StateSpace,
  tolerance: number,
  effort: Effort,
): Omit<Evaluation, 'states'> & Assessment & { counted: boolean } {
  const { graph, outcomes, runner } = space;
  const [min, max] = runner.scoreRange;
  const { arrived, endless, circling, steps } = findFlow(graph, new Condensation(graph), effort);
  const frontier = graph.frontier(ROOT);
  const ends = frontier.length === 0 && endless === null;
  const unknown = frontier.reduce((sum, node) => sum + arrived[node]!, circling);
  // Rounding leaves the total a little off 1.
  const total = [...outcomes.keys()].reduce((sum, node) => sum + arrived[node]!, unknown + (endless ?? 0));

  const chances = new Map<string, number>();
  let [scored, lowest, highest] = ends ? [0, max, min] : [0, min, max];
  for (const [node, { result, scores }] of outcomes) {
    chances.set(result, (chances.get(result) ?? 0) + arrived[node]!);
    scored += (arrived[node]! / total) * scores[0]!;
    [lowest, highest] = [Math.min(lowest, scores[0]!), Math.max(highest, scores[0]!)];
  }
  const scoreIf = (unknownScore: number, endlessScore: number): number =>
    scored + (unknown / total) * unknownScore + ((endless ?? 0) / total) * endlessScore;
  const extremes = [scoreIf(lowest, min), scoreIf(highest, runner.seats === 1 ? min : max)] as const;
  const score = boundsBetween(extremes, runner.scoreRange, cancellationOf(outcomes.values()), tolerance);
  const gap = Math.max(unknown / total, score.upper - score.lower);
  const chanceOf = (chance: number): Bounds =>
    boundsBetween([chance / total, (chance + unknown) / total], [0, 1], 0, 0);
  return {
    results: Object.fromEntries(Array.from(chances, ([result, chance]) => [result, chanceOf(chance)])),
    score,
    meanSteps: ends ? steps : null,
    counted: !ends || steps !== null,
    converged: gap <= tolerance,
    gap,
    weights: () => arrived,
  };
}
