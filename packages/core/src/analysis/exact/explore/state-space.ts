// Turns a game into a graph, one state at a time. Each distinct state gets a node, and exploring a node runs the rules
// for each of its choices and every outcome of the dice. The caller decides which nodes to explore.

import { brokenRule } from '../../../api/errors.js';
import type { Outcome } from '../../../game/definition.js';
import { equal } from '../../../json/compare.js';
import { frozenCopy } from '../../../json/copy.js';
import { show } from '../../../json/show.js';
import { type Branches, createBranches, LoopFollower } from '../../../random/branches.js';
import { withCapacity } from '../../../runner/codec.js';
import { type Runner, successor } from '../../../runner/runner.js';
import { TreeList, TreeSet } from '../../../runner/tree-store.js';
import { FINISHED, Graph, ROOT, SharedChoices, UNEXPLORED } from '../graph/graph.js';
import type { Limits } from '../options.js';

/** Lists the choices in a state. Each choice is a mix of actions with their chances. */
export type Choices = (state: unknown) => readonly (readonly (readonly [action: unknown, chance: number])[])[];

/**
 * Options that change which states share a node. By default there is one node for each state and one for each outcome.
 */
interface SpaceOptions {
  /**
   * Whether the space is for `solve`. If so, states with equal keys share a node, edges carry what is `earned`, and
   * equal choices share their edges.
   */
  readonly solving?: boolean;
  /** Called with each state that is merged into the node of an earlier state with the same key. */
  readonly merged?: (state: unknown, node: number) => void;
  /**
   * Gives a finished state a JSON label. Finished states share a node only if their outcomes and labels are both equal.
   */
  readonly labelOf?: (state: unknown) => unknown;
}

/** The graph of a game's states, which gives each state an id when it is found and explores states on request. */
export class StateSpace {
  readonly graph: Graph = new Graph();
  /** The outcome of each finished node, with its label. */
  readonly outcomes: Map<number, Outcome & { readonly label: unknown }> = new Map();
  /**
   * The node that stands for the branches of reroll loops that were too unlikely to follow, or -1 if there are none. It
   * can never be explored.
   */
  rest = -1;
  /** For each node, what seat 0 has earned in the node's first state. It is filled only if edges carry rewards. */
  earned: Float64Array = new Float64Array(0);
  explored = 0;

  readonly branches: Branches = createBranches();
  readonly loops: LoopFollower = new LoopFollower(this.branches);
  private readonly spotCheck: (state: unknown) => void;
  private readonly key: Runner['key'];
  private readonly keys: TreeSet;
  /**
   * The state of each node. With a `key`, that is the first state found with the key. Without one, this is the same
   * store as `keys`.
   */
  private readonly states: TreeList;
  private readonly endings: TreeSet;
  private readonly shared: SharedChoices | undefined;

  constructor(
    readonly runner: Runner,
    private readonly choicesOf: Choices,
    readonly limits: Limits,
    private readonly options: SpaceOptions = {},
  ) {
    this.spotCheck = createSpotCheck(runner, (state) => this.nodesAfter(state));
    this.key = options.solving ? runner.key : undefined;
    this.keys = new TreeSet(runner.createCodec());
    this.endings = new TreeSet(runner.createCodec());
    this.states = this.key ? new TreeList(runner.createCodec()) : this.keys;
    this.shared = options.solving ? new SharedChoices(this.graph) : undefined;
    if (options.solving && runner.earned) this.graph.reward = new Float64Array(256);
    this.graph.addNode(UNEXPLORED);
  }

  /**
   * Adds the root's edges: one to `from`, which must already be validated, or else one to each state that the setup can
   * give.
   */
  start(from: unknown): void {
    const { runner, branches } = this;
    this.addChoice(0, [[null, 1]], () => runner.copy.run(runner.start(branches.dice, undefined, from)));
    this.graph.closeNode(ROOT, 0, 1);
  }

  /**
   * Returns a state's node, and adds the node if the state is new. A merge is passed to `merged` unless `report` is
   * false.
   */
  add(state: unknown, report = true): number {
    const outcome = this.runner.outcome(state);
    if (outcome) return this.addEnding(outcome, state);
    const { graph, key } = this;
    const node = this.keys.intern(key ? key(state) : state, graph.size);
    if (node < graph.size) {
      if (key && report) this.options.merged?.(state, node);
      return node;
    }
    if (key) this.states.add(state, node);
    if (graph.reward) (this.earned = withCapacity(this.earned, node + 1))[node] = this.earnedIn(state);
    return graph.addNode(UNEXPLORED);
  }

  /** Returns the node of an unfinished state, or -1 if it has none. */
  find(state: unknown): number {
    return this.keys.find(this.key ? this.key(state) : state);
  }

  /** Returns what seat 0 has earned in a state, or 0 if edges carry no rewards. */
  earnedIn(state: unknown): number {
    return this.graph.reward ? this.runner.earned!(state)[0]! : 0;
  }

  /** Whether the budget of states or memory is spent. */
  isFull(): boolean {
    const bytes =
      this.graph.bytes + this.keys.bytes + (this.key ? this.states.bytes : 0) + (this.limits.otherBytes?.() ?? 0);
    return this.explored >= this.limits.maxStates || bytes >= this.limits.maxBytes;
  }

  /**
   * Returns the unexplored nodes that `goal` leads to. The root leads to every node, since it is solved first, unless
   * the enumeration of a reroll loop was restarted and left nodes behind.
   */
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
    // Only `solve` needs to know who acts, and it takes at most two seats, so higher seats are stored as seat 1.
    this.graph.closeNode(node, Math.min(seat, 1), choices.length);
    this.explored++;
  }

  /**
   * Calls `visit` with each state that an action leads to, and returns the chance of the branches that were left out.
   * `restart` is called first, and again whenever the enumeration begins anew.
   */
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

  /**
   * Adds the edges of one choice. A finished node is worth its whole score, so an edge to one subtracts what was earned
   * before.
   */
  private addChoice(earned: number, mix: ReturnType<Choices>[number], play: (action: unknown) => unknown): void {
    const { graph, branches } = this;
    let [reward, weight, restarted] = [0, 1, false];
    const addEdge = (node: number, chance: number, earnedAfter: number): void => {
      graph.addEdge(node, chance);
      reward += chance * (earnedAfter - earned);
    };
    const visit = (next: unknown): void => {
      const node = this.add(next);
      addEdge(
        node,
        weight * branches.probability(),
        graph.reward && graph.kind[node] !== FINISHED ? this.earnedIn(next) : 0,
      );
    };
    const restart = (): void => void (restarted = true);
    // When a reroll loop makes the enumeration call `restart`, the edges added so far are discarded and added again.
    do {
      graph.discardOpenChoice();
      reward = 0;
      restarted = false;
      for (let at = 0; at < mix.length; at++) {
        weight = mix[at]![1];
        const action = mix[at]![0];
        const left = this.loops.forEach(() => play(action), visit, restart);
        if (left > 0) addEdge(this.rest === -1 ? (this.rest = graph.addNode(FINISHED)) : this.rest, weight * left, 0);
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
    const label = this.options.labelOf ? this.options.labelOf(state) : null;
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
 * Returns a check that the rules are deterministic. Randomness that does not come from `dice` would look like
 * certainty, and give a wrong answer with tight bounds. So some states are followed twice, and must lead to the same
 * nodes both times.
 */
function createSpotCheck(runner: Runner, follow: (state: unknown) => number[]): (state: unknown) => void {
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
