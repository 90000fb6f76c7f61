import { brokenRule } from '../../../engine/broken-rule.js';
import { someActions } from '../../../engine/policies.js';
import { differences, equal } from '../../../json/compare.js';
import { show, showPath } from '../../../json/show.js';
import { mix } from '../../../random/hash.js';
import { TreeSet } from '../../states/tree-store.js';
import { type Odds, oddsOfAction, oddsOfChoice, sameOdds } from './odds.js';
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
    const ours = someActions(runner, twin).map((action) =>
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
