import { grown } from '../../../runner/codec.js';
import { ROOT, UNEXPLORED } from '../graph/graph.js';
import { type Bounds, type ExactOptions, limitsOf, PROGRESS_EVERY } from '../options.js';
import { type Effort, QUICK, THOROUGH } from '../values/interval-iteration.js';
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

/** One node in this many is the oldest unexplored, so that a wrong guess at what matters cannot starve the rest. */
const OLDEST_EVERY = 16;

/** Ranks are halvings of weight. Past this many, all are alike. */
const LAST_RANK = 200;

const rankOf = (weight: number): number => Math.max(0, Math.min(LAST_RANK, Math.floor(-Math.log2(weight))));

/**
 * Explores until `limit` states are explored or none is left, heaviest first. A weight is a node's chance of being
 * reached where it matters, and a new node inherits from its parent. It returns false if `goOn` said to stop.
 */
export function exploreHeaviest(
  space: StateSpace,
  frontier: readonly number[],
  start: Float64Array,
  limit: number,
  goOn: () => boolean,
): boolean {
  const { graph } = space;
  const ranks = Array.from({ length: LAST_RANK + 1 }, () => ({ nodes: [] as number[], taken: 0 }));
  let weights = start;
  let [top, waited, fresh] = [0, 0, graph.size];

  /** The first unexplored node of the frontier, or else of those found since. */
  function oldest(): number | undefined {
    while (waited < frontier.length && graph.kind[frontier[waited]!] !== UNEXPLORED) waited++;
    if (waited < frontier.length) return frontier[waited];
    while (fresh < graph.size && graph.kind[fresh] !== UNEXPLORED) fresh++;
    return fresh < graph.size ? fresh : undefined;
  }

  function enqueue(node: number, rank: number): void {
    ranks[rank]!.nodes.push(node);
    top = Math.min(top, rank);
  }

  /** A node is queued again when its weight doubles, so one that is taken may be explored already. */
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

  function bequeath(node: number): void {
    weights = grown(weights, graph.size);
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
    bequeath(node);
    if (space.explored % PROGRESS_EVERY === 0 && !goOn()) return false;
  }
  return true;
}

/**
 * The same, but always going on from the newest node. That reaches the end of a long game soonest, and numbers
 * neighbours close together, which saves most of the cache misses of exploring and solving.
 */
export function exploreDepthFirst(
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
