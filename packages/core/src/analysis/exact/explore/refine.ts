import type { Bounds } from '../bounds.js';
import { ROOT } from '../graph/graph.js';
import { type ExactOptions, limitsOf } from '../options.js';
import { type Effort, QUICK, THOROUGH } from '../solve/effort.js';
import { exploreDepthFirst, exploreHeaviest } from './frontier.js';
import type { StateSpace } from './state-space.js';

/** What is known from the explored part of a game. */
export interface Assessment {
  readonly score: Bounds;
  /** How far apart the bounds are that exploring can still bring together. */
  readonly gap: number;
  readonly converged: boolean;
  /** How much exploring each node would help. */
  weights(): Float64Array;
}

const FIRST_ROUND = 2000;
const BLIND = { after: 10_000, part: 0.999, growth: 10 };
const GROWTH = { least: 1.3, most: 5 };
const MOST_TO_FINISH = 50_000;

/** Explores what `goal` leads to and assesses by turns, until the bounds meet or the budget runs out. */
export function refine<Result extends Assessment>(
  space: StateSpace,
  goal: number,
  options: ExactOptions,
  assess: (effort: Effort) => Result,
): Result {
  const { tolerance } = limitsOf(options);
  let latest = assess(QUICK);
  const firstGap = latest.gap;
  let limit = space.explored + FIRST_ROUND;
  const goOn = (): boolean => options.onProgress?.({ states: space.explored, score: latest.score }) !== false;

  while (latest.gap > tolerance) {
    const frontier = space.frontier(goal);
    // With nothing left to explore, only a component that settles slowly can still be keeping the bounds apart.
    if (frontier.length === 0) return assess(THOROUGH);
    if (space.isFull()) break;
    const [explored, gap] = [space.explored, latest.gap];
    // While the bounds have hardly moved, the likeliest states are still far from any ending, and teach nothing.
    const blind = explored >= BLIND.after && gap < Infinity && gap >= BLIND.part * firstGap;
    const finished = blind
      ? exploreDepthFirst(space, frontier, explored * BLIND.growth, goOn)
      : exploreHeaviest(space, frontier, latest.weights(), limit, goOn);
    latest = assess(QUICK);
    if (!finished || !goOn()) break;

    // The next round is as large as would close the gap if it went on shrinking at this rate. It grows by a factor,
    // so that all the assessments together cost little more than the last.
    const rate = Math.log(gap / latest.gap) / (space.explored - explored);
    const wanted =
      rate > 0 && rate < Infinity ? 1 + Math.log(latest.gap / tolerance) / rate / space.explored : Infinity;
    limit = space.explored * Math.min(GROWTH.most, Math.max(GROWTH.least, wanted));
  }
  return latest;
}

/** Once the bounds have met, explores up to as many states again, in the hope of finishing the game. */
export function tryToFinish(space: StateSpace, latest: Assessment, goOn: () => boolean): void {
  const limit = space.explored + Math.min(space.explored, MOST_TO_FINISH);
  exploreHeaviest(space, space.frontier(ROOT), latest.weights(), limit, goOn);
}
