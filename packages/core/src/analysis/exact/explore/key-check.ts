import { brokenRule } from '../../../api/errors.js';
import { differences, equal } from '../../../json/compare.js';
import { mix } from '../../../json/hash.js';
import { show, showPath } from '../../../json/show.js';
import { requireActions } from '../../../runner/policies.js';
import { TreeSet } from '../../../runner/tree-store.js';
import type { StateSpace } from './state-space.js';

/** Every merge is looked at up to this many. Merge number `n` after that has a chance of `ALL_MERGES / n`. */
const ALL_MERGES = 50_000;

/** The branches that checks may run, after that many merges: plenty in a small game, and a twentieth more in a large one. */
const budgetFor = (merges: number): number => Math.min(1000 + 100 * merges, 100_000) + 0.05 * merges;

/** What a key leaves out may only tell much later, so a twin is followed this far before the next is taken. */
const MAX_DEPTH = 200;

/**
 * A twin is a state that was merged into the node of another with the same key. This checks that twins have their
 * node's choices, and so do the twins that they lead to: all of them in a small game, and a sample in a large one.
 */
export class KeyCheck {
  private readonly twins: TreeSet;
  private readonly waiting: number[] = [];
  private merges = 0;
  private branches = 0;

  constructor(private readonly space: StateSpace) {
    this.twins = new TreeSet(space.runner.createCodec());
  }

  /** Notes that a state was merged into a node. */
  merged(state: unknown, node: number): void {
    if (++this.merges > ALL_MERGES && (mix(this.merges) >>> 0) % this.merges >= ALL_MERGES) return;
    this.enlist(state, node);
  }

  /** Throws `broken-rule` at a twin that does not behave as its node does. It begins with `first`, if that is a twin. */
  run(first?: unknown): void {
    const { space, twins, waiting } = this;
    if (first !== undefined && this.enlist(first, space.find(first))) this.follow();
    const unexplored: number[] = [];
    while (waiting.length > 0 && this.branches < budgetFor(this.merges)) {
      this.moveToEnd(0);
      // Nothing has been assumed of a node that is not explored.
      if (space.graph.isExplored(space.find(twins.get(waiting.at(-1)!)))) this.follow();
      else unexplored.push(waiting.pop()!);
    }
    for (const twin of unexplored) waiting.push(twin);
  }

  private enlist(state: unknown, node: number): boolean {
    const known = this.twins.size;
    if (node === -1 || equal(state, this.space.stateOf(node)) || this.twins.intern(state) < known) return false;
    this.waiting.push(known);
    return true;
  }

  /** Checks the last twin that waits, then one of the new ones that it leads to, and so on. */
  private follow(): void {
    const { space, twins, waiting } = this;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const twin = twins.get(waiting.at(-1)!);
      const node = space.find(twin);
      if (!space.graph.isExplored(node)) return;
      const others = waiting.length - 1;
      waiting.pop();
      this.check(twin, node);
      if (waiting.length === others) return;
      this.moveToEnd(others);
    }
  }

  /** Moves one of the waiting twins from that index on, taken as if at random, to the end. */
  private moveToEnd(from: number): void {
    const { waiting } = this;
    const at = from + ((mix(++this.branches) >>> 0) % (waiting.length - from));
    [waiting[at], waiting[waiting.length - 1]] = [waiting.at(-1)!, waiting[at]!];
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
        this.enlist(next, nextNode);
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

/** Whether each of `others` is among `some`. They mostly come in the same order, so that is tried first. */
function covers(some: readonly Odds[], others: readonly Odds[]): boolean {
  return others.every((odds, at) => (some[at] && sameOdds(odds, some[at])) || some.some((one) => sameOdds(odds, one)));
}

/** Where an action leads. */
export interface Odds {
  /** The chance of each unfinished node, of ENDS, and of -1 for the states that have no node. */
  readonly to: Map<number, number>;
  /** What it is expected to add to seat 0's `earned`, where the end of the game adds all the rest of the score. */
  gain: number;
  /** The size of the numbers that went into `gain`. */
  scale: number;
  /** The chance of the branches of a loop that were too unlikely to follow. */
  rest: number;
}

/** Stands for every finished state. */
export const ENDS = -2;

/** The odds of a choice in the graph. */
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

/** The odds of an action in any state. `visit` sees each unfinished state that it leads to, from the last `restarted` on. */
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

/** Equal, but for rounding, and for what was left of a loop: two steps need not be followed equally far. */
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
