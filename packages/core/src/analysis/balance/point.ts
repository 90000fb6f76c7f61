// A `Point` is one measurement of a game under one combination of settings. This file turns an exact evaluation or a
// simulation into a point, and converts between scores and rates from 0 to 1.

import type { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes } from '../../game/game.js';
import { rulesOf, shareOf } from '../../game/rules.js';
import type { Json } from '../../json/tree.js';
import type { Policies, Warned } from '../../runner/policies.js';
import { type Evaluation, evaluate } from '../exact/evaluate.js';
import { type Bounds, widthOf } from '../exact/options.js';
import { Moments, meanInterval, wilson } from '../simulation/intervals.js';
import type { SimulateOptions } from '../simulation/simulate.js';
import type { Simulation } from '../simulation/summary.js';

/** The rate of a result under some settings. `lower` and `upper` are bounds if exact, and a 95% interval if simulated. */
export interface Point extends Warned {
  /** The value of each config path that was varied. */
  readonly settings: Readonly<Record<string, Json>>;
  readonly method: 'exact' | 'simulated';
  /**
   * The rate of `result`. If no result is named, it is the mean score, scaled from 0 to 1 if the score range is finite.
   */
  readonly rate: number;
  readonly lower: number;
  readonly upper: number;
  /**
   * The mean score in the game's own units. It is present if no `result` is named and the score range is not 0 to 1.
   */
  readonly score?: MeanScore;
  /** The results that occurred in play. They help to tell a misspelt `result` from one whose rate is 0. */
  readonly seen: readonly string[];
  /**
   * How many simulated games were still going at `maxSteps`, if any were. The interval allows for any ending of those
   * games.
   */
  readonly cutOff?: number;
}

type Measured = Omit<Point, 'settings'>;

const TOLERANCE = 1e-6;

/** Whether a game's scores lack a limit, so that they cannot be scaled. */
export function isUnbounded({ scoreRange }: Pick<Game, 'scoreRange'>): boolean {
  return !scoreRange.every(Number.isFinite);
}

/**
 * Evaluates the policy exactly within `maxStates` states, or returns `undefined` if a step has too many outcomes to
 * list.
 */
export function tryEvaluate<T extends GameTypes>(
  game: Game<T>,
  policy: Policies<T>,
  maxStates: number,
): Evaluation | undefined {
  try {
    return evaluate(game, policy, { maxStates, tolerance: TOLERANCE });
  } catch (thrown) {
    if ((thrown as Partial<RollstepError> | undefined)?.code === 'too-many-branches') return undefined;
    throw thrown;
  }
}

/** Makes a point from an exact evaluation, or returns `undefined` if the evaluation's bounds are too far apart. */
export function exactPoint<T extends GameTypes>(
  game: Game<T>,
  exact: Evaluation | undefined,
  result: string | undefined,
): Measured | undefined {
  if (!exact) return undefined;
  const { results, score, converged } = exact;
  const seen = Object.keys(results);
  const pointAt = ({ lower, upper }: Bounds): Measured => ({ method: 'exact', rate: lower, lower, upper, seen });
  if (result !== undefined) {
    // The probabilities of the results can converge even when an unbounded score does not.
    const settled = converged || (isUnbounded(game) && seen.some((name) => widthOf(results[name]!) <= TOLERANCE));
    return settled ? pointAt(seen.includes(result) ? results[result]! : { lower: 0, upper: TOLERANCE }) : undefined;
  }
  if (!converged) return undefined;
  const rules = rulesOf(game);
  const scaled = { lower: shareOf(rules, score.lower), upper: shareOf(rules, score.upper) };
  return withScore(game, pointAt(scaled), { mean: score.lower, ...score });
}

/**
 * Makes a point from a simulation. If the range is finite, a cut-off game counts as the lowest value in `rate` and as
 * the highest in `upper`.
 */
export function simulatedPoint<T extends GameTypes>(
  game: Game<T>,
  run: Simulation<T>,
  result: T['result'] | undefined,
): Measured {
  const [method, seen] = ['simulated' as const, Object.keys(run.results)];
  const { games, cutOff } = run;
  const shared = { seen, ...(cutOff > 0 && { cutOff }) };
  function pointAt(count: number): Measured {
    const { lower } = wilson(count, games);
    const { upper } = wilson(count + cutOff, games);
    return { method, rate: count / games, lower, upper, ...shared };
  }
  if (result !== undefined) return pointAt(run.results[result]?.count ?? 0);
  if (isUnbounded(game)) {
    const score = sampledScore(run, game.scoreRange);
    return { method, rate: score.mean, lower: score.lower, upper: score.upper, ...shared, score };
  }
  const point = pointAt(shareOf(rulesOf(game), run.meanScores?.[0] ?? 0) * (games - cutOff));
  const unscaled = (share: number): number => game.scoreRange[0] * (1 - share) + game.scoreRange[1] * share;
  const score = { mean: unscaled(point.rate), lower: unscaled(point.lower), upper: unscaled(point.upper) };
  return withScore(game, point, score);
}

function withScore({ scoreRange: [min, max] }: Pick<Game, 'scoreRange'>, point: Measured, score: MeanScore): Measured {
  return min === 0 && max === 1 ? point : { ...point, score };
}

/**
 * Returns the point with its rate recomputed as a share of `game`'s score range, which may differ from the range in
 * which the point was measured.
 */
export function rescaled<T extends GameTypes>(point: Point, game: Game<T>): Point {
  const [rules, { mean, lower, upper }] = [rulesOf(game), unscaledOf(point)];
  return { ...point, rate: shareOf(rules, mean), lower: shareOf(rules, lower), upper: shareOf(rules, upper) };
}

/** A point's score where it has one, and otherwise its rate. */
export function unscaledOf({ score, rate, lower, upper }: Point): MeanScore {
  return score ?? { mean: rate, lower, upper };
}

/** Seat 0's mean score, in the game's own units. `lower` or `upper` is infinite if no bound is known. */
export interface MeanScore {
  readonly mean: number;
  readonly lower: number;
  readonly upper: number;
}

/** With fewer finished games than this, the sample variance is too unreliable to give an interval. */
const MIN_GAMES = 30;

/**
 * Returns the simulation measure from which `sampledScore` computes the variance. A cut-off game contributes 0 to it.
 */
export function scoreMeasures(game: Game): SimulateOptions['measures'] {
  const { outcome } = rulesOf(game);
  return { squaredScore: (state) => (outcome(state)?.scores[0] ?? 0) ** 2 };
}

/**
 * Returns the mean score of the games that ended, with a 95% interval that allows cut-off games any score in the range.
 */
function sampledScore(run: Simulation, [min, max]: readonly [number, number]): MeanScore {
  const { games, cutOff, meanScores, measures } = run;
  const [ended, mean] = [games - cutOff, meanScores?.[0] ?? min];
  const meanSquare = ((measures.squaredScore?.mean ?? NaN) * games) / ended;
  const spread = meanSquare - mean ** 2;
  const rounding = 4 * Number.EPSILON * Math.sqrt(ended) * meanSquare;
  // If all the scores were equal, the sample says nothing about how far away a rare score may lie.
  if (ended < MIN_GAMES || !(spread > rounding)) return { mean, lower: min, upper: max };

  const moments = Object.assign(new Moments(), { count: ended, mean, squares: (spread + rounding) * ended });
  const { lower, upper } = meanInterval(moments, [min, max]);
  const withCutOff = (score: number, limit: number): number =>
    cutOff === 0 ? score : (score * ended + limit * cutOff) / games;
  return { mean, lower: withCutOff(lower, min), upper: withCutOff(upper, max) };
}
