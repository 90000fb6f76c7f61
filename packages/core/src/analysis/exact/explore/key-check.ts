// Checks a game's `key`. The solver merges states with equal keys into one node, which is right only if they behave
// alike (they are probabilistically bisimilar). A "twin" is a state that was merged into the node of a different state
// with the same key. A wrong key would give a wrong answer with tight bounds, so twins are compared with their nodes.

import { brokenRule } from '../../../api/errors.js';
import { differences, equal } from '../../../json/compare.js';
import { mix } from '../../../json/hash.js';
import { show, showPath } from '../../../json/show.js';
import { requireActions } from '../../../runner/policies.js';
import { TreeSet } from '../../../runner/tree-store.js';
import type { StateSpace } from './state-space.js';

/**
 * The first `ALL_MERGES` merges are all queued for checking. After those, merge number `n` is queued with a chance of
 * `ALL_MERGES / n`.
 */
const ALL_MERGES = 50_000;

/**
 * Returns how many branches of the dice the checks may run after a number of merges. The budget is ample in a small
 * game, and adds about 5% to the work in a large one.
 */
const budgetFor = (merges: number): number => Math.min(1000 + 100 * merges, 100_000) + 0.05 * merges;

/**
 * What a key leaves out may matter only much later, so a twin's successors are followed for this many steps before the
 * next twin is taken.
 */
const MAX_DEPTH = 200;

/**
 * Checks that each twin has the same choices as its node, and that the twins it leads to do as well. It checks every
 * twin in a small game, and a sample in a large one.
 */
export class KeyCheck {
  private readonly twins: TreeSet;
  private readonly queue: number[] = [];
  private merges = 0;
  private branches = 0;

  constructor(private readonly space: StateSpace) {
    this.twins = new TreeSet(space.runner.createCodec());
  }

  /** Notes that a state was merged into a node. */
  merged(state: unknown, node: number): void {
    if (++this.merges > ALL_MERGES && (mix(this.merges) >>> 0) % this.merges >= ALL_MERGES) return;
    this.enqueue(state, node);
  }

  /**
   * Checks queued twins until the budget is spent, and throws `broken-rule` at one that does not behave as its node
   * does. It begins with `first`, if that state is a twin.
   */
  run(first?: unknown): void {
    const { space, twins, queue } = this;
    if (first !== undefined && this.enqueue(first, space.find(first))) this.follow();
    const unexplored: number[] = [];
    while (queue.length > 0 && this.branches < budgetFor(this.merges)) {
      this.moveToEnd(0);
      // The solver has assumed nothing about an unexplored node, so its twins wait for a later run.
      if (space.graph.isExplored(space.find(twins.get(queue.at(-1)!)))) this.follow();
      else unexplored.push(queue.pop()!);
    }
    for (const twin of unexplored) queue.push(twin);
  }

  /** Queues a state for checking if it is a twin that has not been seen before, and returns whether it was queued. */
  private enqueue(state: unknown, node: number): boolean {
    const known = this.twins.size;
    if (node === -1 || equal(state, this.space.stateOf(node)) || this.twins.intern(state) < known) return false;
    this.queue.push(known);
    return true;
  }

  /** Checks the last twin in the queue, then one of the new twins that it leads to, and so on. */
  private follow(): void {
    const { space, twins, queue } = this;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const twin = twins.get(queue.at(-1)!);
      const node = space.find(twin);
      if (!space.graph.isExplored(node)) return;
      const others = queue.length - 1;
      queue.pop();
      this.check(twin, node);
      if (queue.length === others) return;
      this.moveToEnd(others);
    }
  }

  /** Picks a queued twin pseudo-randomly among those from the index `from` on, and moves it to the end of the queue. */
  private moveToEnd(from: number): void {
    const { queue } = this;
    const at = from + ((mix(++this.branches) >>> 0) % (queue.length - from));
    [queue[at], queue[queue.length - 1]] = [queue.at(-1)!, queue[at]!];
  }

  private check(twin: unknown, node: number): void {
    const { space } = this;
    const { runner, graph } = space;
    const theirs: Odds[] = [];
    for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++)
      theirs.push(oddsOfChoice(space, choice));
    const ours = requireActions(runner, twin).map((action) =>
      oddsOfAction(space, twin, action, (next, nextNode) => {
        this.branches++;
        this.enqueue(next, nextNode);
      }),
    );
    const sameActor = runner.actor(twin) === graph.kind[node] || ours.every((odds) => sameOdds(odds, ours[0]!));
    if (sameActor && covers(ours, theirs) && covers(theirs, ours)) return;

    const first = space.stateOf(node);
    const places = [...differences(first, twin)].slice(0, 4).map(({ path }) => showPath(['state', ...path]));
    throw brokenRule(
      runner,
      `${show(first)} and ${show(twin)} have the same key, but ` +
        `${sameActor ? 'their actions lead to other keys or scores' : 'different seats act in them'}. ` +
        `They differ at ${places.join(', ')}. Put in the key all that decides the rest of the game, and a running score in the key or in earned`,
    );
  }
}

/**
 * Whether each item of `others` is also in `some`. The lists are usually in the same order, so the same index is tried
 * first.
 */
function covers(some: readonly Odds[], others: readonly Odds[]): boolean {
  return others.every((odds, at) => (some[at] && sameOdds(odds, some[at])) || some.some((one) => sameOdds(odds, one)));
}

/** The probability distribution of the nodes that an action leads to, with its expected reward. */
export interface Odds {
  /**
   * The chance of each unfinished node. The key `ENDS` stands for finished states, and -1 for states that have no node.
   */
  readonly to: Map<number, number>;
  /** What the action is expected to add to seat 0's `earned`. The end of the game adds all the rest of the score. */
  gain: number;
  /** The magnitude of the numbers that were summed into `gain`, which sets how much rounding error to allow. */
  scale: number;
  /** The chance of the branches of a loop that were too unlikely to follow. */
  rest: number;
}

/** The key in `Odds.to` that stands for every finished state. */
export const ENDS = -2;

/** Reads the odds of a choice from the edges of the graph. */
export function oddsOfChoice(space: StateSpace, given: number): Odds {
  const { graph, outcomes } = space;
  const first = graph.target[graph.firstEdge[given]!]!;
  const choice = graph.standIns.has(first) ? graph.firstChoice[first]! : given;
  const odds: Odds = { to: new Map(), gain: graph.rewardOf(choice), scale: Math.abs(graph.rewardOf(choice)), rest: 0 };
  for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
    const outcome = outcomes.get(graph.target[edge]!);
    add(odds, outcome ? ENDS : graph.target[edge]!, graph.chance[edge]!, outcome?.scores[0] ?? 0);
  }
  odds.rest = odds.to.get(space.rest) ?? 0;
  return odds;
}

/**
 * Finds the odds of an action in any state by running the rules. `visit` is called with each unfinished state that the
 * action leads to. If `restarted` is called, the enumeration has begun again, and earlier visits no longer count.
 */
export function oddsOfAction(
  space: StateSpace,
  state: unknown,
  action: unknown,
  visit?: (next: unknown, node: number, chance: number) => void,
  restarted?: () => void,
): Odds {
  const { runner } = space;
  const earned = space.earnedIn(state);
  let odds!: Odds;
  function restart(): void {
    odds = { to: new Map(), gain: 0, scale: Math.abs(earned), rest: 0 };
    restarted?.();
  }
  const rest = space.follow(state, action, restart, (next, chance) => {
    const outcome = runner.outcome(next);
    const node = outcome ? ENDS : space.find(next);
    add(odds, node, chance, (outcome ? outcome.scores[0]! : space.earnedIn(next)) - earned);
    if (!outcome) visit?.(next, node, chance);
  });
  if (rest > 0) add(odds, space.rest, rest, -earned);
  odds.rest = rest;
  return odds;
}

/**
 * Whether two odds are equal, allowing for rounding and for the unfollowed branches of a reroll loop, which two steps
 * need not follow equally far.
 */
export function sameOdds(a: Odds, b: Odds): boolean {
  const slack = a.rest + b.rest;
  if (!(Math.abs(a.gain - b.gain) <= (1e-11 + 1000 * slack) * Math.max(a.scale, b.scale))) return false;
  if (slack === 0 && a.to.size !== b.to.size) return false;
  for (const [node, chance] of a.to)
    if (!(Math.abs(chance - (b.to.get(node) ?? 0)) <= 1e-10 * chance + slack + 1e-290)) return false;
  return true;
}

function add(odds: Odds, node: number, chance: number, gain: number): void {
  odds.to.set(node, (odds.to.get(node) ?? 0) + chance);
  odds.gain += chance * gain;
  odds.scale += chance * Math.abs(gain);
}
