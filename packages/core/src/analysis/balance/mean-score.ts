import type { Game } from '../../engine/game.js';
import { rulesOf } from '../../engine/rules.js';
import type { SimulateOptions } from '../simulation/simulate.js';
import { Moments, meanInterval } from '../simulation/student.js';
import type { Simulation } from '../simulation/summary.js';

/** Seat 0's mean score, in the game's own units. An end that nothing limits is infinite. */
export interface MeanScore {
  readonly mean: number;
  readonly lower: number;
  readonly upper: number;
}

/** Fewer games than this say too little of the spread of their scores. */
const FEWEST_GAMES = 30;

/** The measures that `sampledScore` reads. A game that was cut off adds nothing to the squares. */
export function scoreMeasures(game: Game): SimulateOptions['measures'] {
  const { outcome } = rulesOf(game);
  return { squaredScore: (state) => (outcome(state)?.scores[0] ?? 0) ** 2 };
}

/** The mean of the games that ended, with its 95% interval. Those cut off could score anything in the range. */
export function sampledScore(run: Simulation, [min, max]: readonly [number, number]): MeanScore {
  const { games, cutOff, meanScores, measures } = run;
  const [ended, mean] = [games - cutOff, meanScores?.[0] ?? min];
  const meanSquare = ((measures.squaredScore?.mean ?? NaN) * games) / ended;
  const spread = meanSquare - mean ** 2;
  const rounding = 4 * Number.EPSILON * Math.sqrt(ended) * meanSquare;
  // Scores that were all alike tell nothing of how far off a rare one lies.
  if (ended < FEWEST_GAMES || !(spread > rounding)) return { mean, lower: min, upper: max };

  const moments = Object.assign(new Moments(), { count: ended, mean, squares: (spread + rounding) * ended });
  const { lower, upper } = meanInterval(moments, [min, max]);
  const withCutOff = (score: number, limit: number): number =>
    cutOff === 0 ? score : (score * ended + limit * cutOff) / games;
  return {
    mean,
    lower: withCutOff(lower, min),
    upper: withCutOff(upper, max),
  };
}
