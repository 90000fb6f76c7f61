import { brokenRule } from '../../../api/errors.js';
import type { Outcome } from '../../../game/definition.js';
import { equal } from '../../../json/compare.js';
import { frozenCopy } from '../../../json/copy.js';
import { show } from '../../../json/show.js';
import { type Branches, createBranches, LoopFollower } from '../../../random/branches.js';
import { grown } from '../../../runner/codec.js';
import { type Runner, successor } from '../../../runner/runner.js';
import { TreeList, TreeSet } from '../../../runner/tree-store.js';
import { FINISHED, Graph, ROOT, SharedChoices, UNEXPLORED } from '../graph/graph.js';
import type { Limits } from '../options.js';

/** What may be done in a state: for each choice, the actions that it mixes and their chances. */
export type Choices = (state: unknown) => readonly (readonly (readonly [action: unknown, chance: number])[])[];

/** How a space differs from the plain one, which has a node for each state and for each outcome. */
export interface Shaping {
  /** For `solve`: states with equal keys share a node, edges carry what is `earned`, and equal choices share their edges. */
  readonly solving?: boolean;
  /** Called with each state that is given the node of an earlier one by its key. */
  readonly merged?: (state: unknown, node: number) => void;
  /** Keeps finished states apart by a JSON value of theirs, besides their outcome. */
  readonly labelOf?: (state: unknown) => unknown;
}

/** Ties a graph to a game: it numbers the states as they are found, and explores them one at a time. */
export class StateSpace {
  readonly graph: Graph = new Graph();
  /** The outcome of each finished node, with its label. */
  readonly outcomes: Map<number, Outcome & { readonly label: unknown }> = new Map();
  /** The node for the branches of a loop that were too unlikely to follow, or -1. It can never be explored. */
  rest = -1;
  /** What seat 0 has earned in the state that each node was made for, where edges carry that. */
  earned: Float64Array = new Float64Array(0);
  explored = 0;

  readonly branches: Branches = createBranches();
  readonly loops: LoopFollower = new LoopFollower(this.branches);
  private readonly spotCheck: (state: unknown) => void;
  private readonly key: Runner['key'];
  private readonly keys: TreeSet;
  /** With a `key`, the first state that had each key. Without, a key is the state itself. */
  private readonly states: TreeList;
  private readonly endings: TreeSet;
  private readonly shared: SharedChoices | undefined;

  constructor(
    readonly runner: Runner,
    private readonly choicesOf: Choices,
    readonly limits: Limits,
    private readonly shaping: Shaping = {},
  ) {
    this.spotCheck = createSpotCheck(runner, (state) => this.nodesAfter(state));
    this.key = shaping.solving ? runner.key : undefined;
    this.keys = new TreeSet(runner.createCodec());
    this.endings = new TreeSet(runner.createCodec());
    this.states = this.key ? new TreeList(runner.createCodec()) : this.keys;
    this.shared = shaping.solving ? new SharedChoices(this.graph) : undefined;
    if (shaping.solving && runner.earned) this.graph.reward = new Float64Array(256);
    this.graph.addNode(UNEXPLORED);
  }

  /** Leads the root to `from`, which has been checked, or else to every start. */
  start(from: unknown): void {
    const { runner, branches } = this;
    this.addChoice(0, [[null, 1]], () => runner.copy.run(from ?? runner.start(branches.dice)));
    this.graph.closeNode(ROOT, 0, 1);
  }

  /** The state's node, which is added if the state is new. A merge is reported unless `report` is false. */
  add(state: unknown, report = true): number {
    const outcome = this.runner.outcome(state);
    if (outcome) return this.addEnding(outcome, state);
    const { graph, key } = this;
    const node = this.keys.intern(key ? key(state) : state, graph.size);
    if (node < graph.size) {
      if (key && report) this.shaping.merged?.(state, node);
      return node;
    }
    if (key) this.states.add(state, node);
    if (graph.reward) (this.earned = grown(this.earned, node + 1))[node] = this.earnedIn(state);
    return graph.addNode(UNEXPLORED);
  }

  /** An unfinished state's node, or -1. */
  find(state: unknown): number {
    return this.keys.find(this.key ? this.key(state) : state);
  }

  /** What seat 0 has earned in a state, where edges carry that, and else 0. */
  earnedIn(state: unknown): number {
    return this.graph.reward ? this.runner.earned!(state)[0]! : 0;
  }

  /** Whether the budget of states or memory is spent. */
  isFull(): boolean {
    const bytes =
      this.graph.bytes + this.keys.bytes + (this.key ? this.states.bytes : 0) + (this.limits.otherBytes?.() ?? 0);
    return this.explored >= this.limits.maxStates || bytes >= this.limits.maxBytes;
  }

  /** The unexplored nodes that `goal` leads to. The root is solved first, and so leads to all but those of a loop's first try. */
  frontier(goal: number): number[] {
    return this.graph.frontier(goal, goal === ROOT && this.loops.loop === undefined);
  }

  stateOf(node: number): unknown {
    return this.states.get(node);
  }

  explore(node: number): void {
    const { runner, branches } = this;
    const state = this.stateOf(node);
    const seat = runner.actor(state);
    const choices = this.choicesOf(state);
    const earned = this.earnedIn(state);
    const play = (action: unknown): unknown => successor(runner, state, action, branches.dice, seat);
    for (const choice of choices) {
      this.addChoice(earned, choice, play);
      this.shared?.share();
    }
    this.spotCheck(state);
    // Only the two seats of a solved game are ever told apart.
    this.graph.closeNode(node, Math.min(seat, 1), choices.length);
    this.explored++;
  }

  /** Visits what an action leads to, after each `restart`, and returns the chance of the branches that were left out. */
  follow(state: unknown, action: unknown, restart: () => void, visit: (next: unknown, chance: number) => void): number {
    const { runner, branches } = this;
    const seat = runner.actor(state);
    restart();
    return this.loops.forEach(
      () => successor(runner, state, action, branches.dice, seat),
      (next) => visit(next, branches.probability()),
      restart,
    );
  }

  /** A finished node is worth its whole score, so an edge to one gives back what was earned before. */
  private addChoice(earned: number, mix: ReturnType<Choices>[number], play: (action: unknown) => unknown): void {
    const { graph, branches } = this;
    let [reward, weight, restarted] = [0, 1, false];
    const lead = (node: number, chance: number, earnedAfter: number): void => {
      graph.addEdge(node, chance);
      reward += chance * (earnedAfter - earned);
    };
    const visit = (next: unknown): void => {
      const node = this.add(next);
      lead(
        node,
        weight * branches.probability(),
        graph.reward && graph.kind[node] !== FINISHED ? this.earnedIn(next) : 0,
      );
    };
    const restart = (): void => void (restarted = true);
    // `restart` sets `restarted`.
    do {
      graph.discardOpenChoice();
      reward = 0;
      restarted = false;
      for (let at = 0; at < mix.length; at++) {
        weight = mix[at]![1];
        const action = mix[at]![0];
        const left = this.loops.forEach(() => play(action), visit, restart);
        if (left > 0) lead(this.rest === -1 ? (this.rest = graph.addNode(FINISHED)) : this.rest, weight * left, 0);
      }
    } while (restarted);
    graph.closeChoice(reward);
  }

  private nodesAfter(state: unknown): number[] {
    return this.choicesOf(state)
      .flat()
      .flatMap(([action]) => {
        let nodes: number[];
        this.follow(
          state,
          action,
          () => (nodes = []),
          (next) => nodes.push(this.add(next, false)),
        );
        return nodes!;
      });
  }

  private addEnding({ result, scores }: Outcome, state: unknown): number {
    const label = this.shaping.labelOf ? this.shaping.labelOf(state) : null;
    const node = this.endings.intern([result, scores, label], this.graph.size);
    if (node === this.graph.size)
      this.outcomes.set(this.graph.addNode(FINISHED), { result, scores: [...scores], label: frozenCopy(label) });
    return node;
  }
}

/** Every state is checked until the checks have run this many branches, and after that one state in `ONE_IN`. */
const THOROUGH_BRANCHES = 2000;
const ONE_IN = 1000;

/**
 * Chance that does not come from `dice` would pass for certainty, and give a wrong answer with tight bounds.
 * So some states are followed twice, and must lead to the same nodes.
 */
export function createSpotCheck(runner: Runner, follow: (state: unknown) => number[]): (state: unknown) => void {
  let [states, branches] = [0, 0];
  return (state) => {
    if (++states % ONE_IN !== 0 && branches >= THOROUGH_BRANCHES) return;
    const nodes = follow(state);
    branches += nodes.length;
    if (equal(nodes, follow(state))) return;
    throw brokenRule(
      runner,
      `the same dice led two ways from ${show(state)}. A rule or a policy must take its chance from dice, ` +
        'and not read Math.random, the clock or a variable that changes',
    );
  };
}
