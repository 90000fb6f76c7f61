import type { Outcome } from '../../../engine/definition.js';
import type { Runner } from '../../../engine/runner.js';
import { forEachStart, forEachSuccessor } from '../../../engine/successors.js';
import { type Branches, createBranches } from '../../../random/branches.js';
import { TreeList, TreeSet } from '../../states/tree-store.js';
import { FINISHED, Graph, ROOT, UNEXPLORED } from '../graph/graph.js';
import type { Limits } from '../options.js';
import { createSpotCheck } from './spot-check.js';

/** What may be done in a state: for each choice, the actions that it mixes and their chances. */
export type Choices = (state: unknown) => readonly (readonly (readonly [action: unknown, chance: number])[])[];

/** How states that are not equal come to share a node. */
export interface Merging {
  readonly key: (state: unknown) => unknown;
  /** Called with each state that is given the node of an earlier one. */
  readonly merged: (state: unknown, node: number) => void;
}

/** Ties a graph to a game: it numbers the states as they are found, and explores them one at a time. */
export class StateSpace {
  readonly graph: Graph = new Graph();
  /** The outcome of each finished node. All states with one outcome are one node. */
  readonly outcomes: Map<number, Outcome> = new Map();
  explored = 0;

  readonly branches: Branches = createBranches();
  private readonly spotCheck: (state: unknown) => void;
  private readonly keys: TreeSet;
  /** With a `key`, the first state that had each key. Without, a key is the state itself. */
  private readonly states: TreeList;
  private readonly endings: TreeSet;

  constructor(
    readonly runner: Runner,
    private readonly choicesOf: Choices,
    private readonly limits: Limits,
    private readonly merging?: Merging,
  ) {
    this.spotCheck = createSpotCheck(runner, (state) => this.nodesAfter(state));
    this.keys = new TreeSet(runner.createCodec());
    this.endings = new TreeSet(runner.createCodec());
    this.states = merging ? new TreeList(runner.createCodec()) : this.keys;
    this.graph.addNode(UNEXPLORED);
  }

  /** Leads the root to `from`, which has been checked, or else to every start. */
  start(from: unknown): void {
    const { runner, graph, branches } = this;
    forEachStart(runner, branches, from, (start) => graph.addEdge(this.add(start), branches.probability()));
    graph.closeChoice();
    graph.closeNode(ROOT, 0, 1);
  }

  /** The state's node, which is added if the state is new. A merge is reported unless `report` is false. */
  add(state: unknown, report = true): number {
    const outcome = this.runner.outcome(state);
    if (outcome) return this.addEnding(outcome);
    const { graph, merging } = this;
    const node = this.keys.intern(merging ? merging.key(state) : state, graph.size);
    if (node < graph.size) {
      if (report) merging?.merged(state, node);
      return node;
    }
    if (merging) this.states.add(state, node);
    return graph.addNode(UNEXPLORED);
  }

  /** An unfinished state's node, or -1. */
  find(state: unknown): number {
    return this.keys.find(this.merging ? this.merging.key(state) : state);
  }

  /** Whether the budget of states or memory is spent. */
  isFull(): boolean {
    const bytes =
      this.graph.bytes + this.keys.bytes + (this.merging ? this.states.bytes : 0) + (this.limits.otherBytes?.() ?? 0);
    return this.explored >= this.limits.maxStates || bytes >= this.limits.maxBytes;
  }

  stateOf(node: number): unknown {
    return this.states.get(node);
  }

  explore(node: number): void {
    const { runner, graph, branches } = this;
    const state = this.stateOf(node);
    const choices = this.choicesOf(state);
    graph.discardOpenChoice();
    for (const choice of choices) {
      for (const [action, chance] of choice) {
        forEachSuccessor(runner, branches, state, action, (next) =>
          graph.addEdge(this.add(next), chance * branches.probability()),
        );
      }
      graph.closeChoice();
    }
    this.spotCheck(state);
    // Only the two seats of a solved game are ever told apart.
    graph.closeNode(node, Math.min(runner.actor(state), 1), choices.length);
    this.explored++;
  }

  private nodesAfter(state: unknown): number[] {
    const nodes: number[] = [];
    for (const [action] of this.choicesOf(state).flat())
      forEachSuccessor(this.runner, this.branches, state, action, (next) => nodes.push(this.add(next)));
    return nodes;
  }

  private addEnding({ result, scores }: Outcome): number {
    const node = this.endings.intern([result, scores], this.graph.size);
    if (node === this.graph.size) this.outcomes.set(this.graph.addNode(FINISHED), { result, scores: [...scores] });
    return node;
  }
}
