import { type Effort, QUICK, THOROUGH } from './effort.js';
import { exploreHeaviest } from './frontier.js';
import { UNEXPLORED } from './graph.js';
import { type Bounds, type ExactOptions, limitsOf } from './options.js';
import type { Space } from './space.js';

/** What is known from the explored part of a game. */
export interface Assessment {
  readonly score: Bounds;
  /** How far apart the bounds are that have to meet. */
  readonly gap: number;
  readonly converged: boolean;
  /** How much exploring each node would help. */
  weights(): Float64Array;
}

const FIRST_ROUND = 2000;
const GROWTH = { least: 1.3, most: 5 };

/** Explores and assesses by turns, until the bounds meet or the budget runs out. */
export function refine<Result extends Assessment>(
  space: Space,
  options: ExactOptions,
  assess: (effort: Effort) => Result,
): Result {
  const { tolerance } = limitsOf(options);
  let latest = assess(QUICK);
  let limit = space.explored + FIRST_ROUND;
  const goOn = (): boolean => options.onProgress?.({ states: space.explored, score: latest.score }) !== false;
  const isOpen = (): boolean => space.graph.kind.subarray(0, space.graph.size).includes(UNEXPLORED);

  while (!latest.converged && !space.isFull() && isOpen()) {
    const [explored, gap] = [space.explored, latest.gap];
    const finished = exploreHeaviest(space, latest.weights(), limit, goOn);
    latest = assess(QUICK);
    if (!finished || !goOn()) return latest;

    // The next round is as large as would close the gap if it went on shrinking at this rate. It grows by a factor,
    // so that all the assessments together cost little more than the last.
    const rate = Math.log(gap / latest.gap) / (space.explored - explored);
    const wanted = rate > 0 ? 1 + Math.log(latest.gap / tolerance) / rate / space.explored : Infinity;
    limit = space.explored * Math.min(GROWTH.most, Math.max(GROWTH.least, wanted));
  }
  // With nothing left to explore, only a cycle that settles slowly can still be keeping the bounds apart.
  return latest.converged || isOpen() ? latest : assess(THOROUGH);
}
