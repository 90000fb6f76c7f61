// Decides which states to explore next, in a game that may be too large to explore whole. Rounds of best-first
// exploration alternate with computing bounds from the explored part, until the bounds meet or the budget runs out.

import { withCapacity } from '../../../runner/codec.js';
import { ROOT, UNEXPLORED } from '../graph/graph.js';
import { type Bounds, type ExactOptions, limitsOf, PROGRESS_EVERY } from '../options.js';
import { type Effort, QUICK, THOROUGH } from '../values/interval-iteration.js';
import type { StateSpace } from './state-space.js';

/** What is known from the explored part of a game. */
export interface Assessment {
  readonly score: Bounds;
  /** The part of the distance between the bounds that further exploration could still remove. */
  readonly gap: number;
  readonly converged: boolean;
  /** Returns a priority for each node: how much exploring it would tighten the bounds. */
  weights(): Float64Array;
}

/** The number of states that the first round explores. */
const FIRST_ROUND = 2000;
/**
 * Exploration turns depth first once `after` states are explored and the gap is still `part` of what it was at first.
 * Each such round multiplies the explored states by `growth`.
 */
const STALLED = { after: 10_000, part: 0.999, growth: 10 };
/** The least and the greatest factor by which a best-first round multiplies the number of explored states. */
const GROWTH = { least: 1.3, most: 5 };
/** The most extra states that `tryToFinish` explores. */
const MOST_TO_FINISH = 50_000;

/**
 * Explores the states that the node `goal` leads to, and calls `assess` after each round, until the bounds meet or the
 * budget runs out.
 */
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
    // If the bounds have hardly moved, the likeliest states are still far from any ending, so exploring them first is
    // no help.
    const isStalled = explored >= STALLED.after && gap < Infinity && gap >= STALLED.part * firstGap;
    const finished = isStalled
      ? exploreDepthFirst(space, frontier, explored * STALLED.growth, goOn)
      : exploreBestFirst(space, frontier, latest.weights(), limit, goOn);
    latest = assess(QUICK);
    if (!finished || !goOn()) break;

    // The next round is sized to close the gap if the gap goes on shrinking at the same rate. Rounds grow
    // geometrically, so that all the assessments together cost little more than the last one.
    const rate = Math.log(gap / latest.gap) / (space.explored - explored);
    const wanted =
      rate > 0 && rate < Infinity ? 1 + Math.log(latest.gap / tolerance) / rate / space.explored : Infinity;
    limit = space.explored * Math.min(GROWTH.most, Math.max(GROWTH.least, wanted));
  }
  return latest;
}

/** Explores up to as many states again after the bounds have met, in the hope of exploring the whole game. */
export function tryToFinish(space: StateSpace, latest: Assessment, goOn: () => boolean): void {
  const limit = space.explored + Math.min(space.explored, MOST_TO_FINISH);
  exploreBestFirst(space, space.frontier(ROOT), latest.weights(), limit, goOn);
}

/** One in this many explored nodes is the oldest unexplored one, so that poor priorities cannot starve any node. */
const OLDEST_EVERY = 16;

/**
 * The priority queue has one bucket, or rank, for each halving of weight. All weights below this rank share the last
 * bucket.
 */
const LAST_RANK = 200;

const rankOf = (weight: number): number => Math.max(0, Math.min(LAST_RANK, Math.floor(-Math.log2(weight))));

/**
 * Explores the nodes of greatest weight first, until `limit` states are explored or none is left. A node's weight is
 * its chance of being reached where that affects the bounds, and a new node inherits weight from its parent. Returns
 * false if `goOn` said to stop.
 */
function exploreBestFirst(
  space: StateSpace,
  frontier: readonly number[],
  start: Float64Array,
  limit: number,
  goOn: () => boolean,
): boolean {
  const { graph } = space;
  const ranks = Array.from({ length: LAST_RANK + 1 }, () => ({ nodes: [] as number[], taken: 0 }));
  let weights = start;
  let [top, nextInFrontier, nextNewNode] = [0, 0, graph.size];

  /** Returns the first unexplored node of the frontier, or else the first among the nodes that were found since. */
  function oldest(): number | undefined {
    while (nextInFrontier < frontier.length && graph.kind[frontier[nextInFrontier]!] !== UNEXPLORED) nextInFrontier++;
    if (nextInFrontier < frontier.length) return frontier[nextInFrontier];
    while (nextNewNode < graph.size && graph.kind[nextNewNode] !== UNEXPLORED) nextNewNode++;
    return nextNewNode < graph.size ? nextNewNode : undefined;
  }

  function enqueue(node: number, rank: number): void {
    ranks[rank]!.nodes.push(node);
    top = Math.min(top, rank);
  }

  /**
   * Takes the heaviest unexplored node from the queue. A node is queued again when its weight doubles, so stale entries
   * are skipped.
   */
  function heaviest(): number | undefined {
    for (; top <= LAST_RANK; top++) {
      const rank = ranks[top]!;
      while (rank.taken < rank.nodes.length) {
        const node = rank.nodes[rank.taken++]!;
        if (graph.kind[node] === UNEXPLORED) return node;
      }
      rank.nodes.length = rank.taken = 0;
    }
    return undefined;
  }

  /** Shares a newly explored node's weight among its unexplored successors, and queues them. */
  function passWeightOn(node: number): void {
    weights = withCapacity(weights, graph.size);
    const [first, end] = [graph.firstChoice[node]!, graph.endChoice[node]!];
    const share = weights[node]! / (end - first);
    if (share === 0) return;
    for (let edge = graph.firstEdge[first]!; edge < graph.firstEdge[end]!; edge++) {
      const next = graph.target[edge]!;
      if (graph.kind[next] !== UNEXPLORED) continue;
      const before = weights[next]!;
      const rank = rankOf((weights[next] = before + share * graph.chance[edge]!));
      if (before === 0 || rank < rankOf(before)) enqueue(next, rank);
    }
  }

  for (const node of frontier) if (weights[node]! > 0) enqueue(node, rankOf(weights[node]!));
  while (space.explored < limit && !space.isFull()) {
    const node = (space.explored % OLDEST_EVERY === 0 ? oldest() : undefined) ?? heaviest() ?? oldest();
    if (node === undefined) break;
    space.explore(node);
    passWeightOn(node);
    if (space.explored % PROGRESS_EVERY === 0 && !goOn()) return false;
  }
  return true;
}

/**
 * Explores the newest node first, until `limit` states are explored or none is left. Depth-first order reaches the end
 * of a long game soonest, and gives neighbours nearby ids, which saves most of the cache misses of exploring and
 * solving. Returns false if `goOn` said to stop.
 */
function exploreDepthFirst(
  space: StateSpace,
  frontier: readonly number[],
  limit: number,
  goOn: () => boolean,
): boolean {
  const { graph } = space;
  const stack = [...frontier];
  while (space.explored < limit && !space.isFull() && stack.length > 0) {
    const known = graph.size;
    space.explore(stack.pop()!);
    for (let node = graph.size - 1; node >= known; node--) if (graph.kind[node] === UNEXPLORED) stack.push(node);
    if (space.explored % PROGRESS_EVERY === 0 && !goOn()) return false;
  }
  return true;
}
