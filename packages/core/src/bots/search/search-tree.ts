// The nodes and edges that Monte Carlo tree search builds, and the statistics that it keeps on them.

import { equal } from '../../json/compare.js';
import type { Codec } from '../../runner/codec.js';
import type { Runner } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/**
 * For each seat, the number of steps within which it is proven to win, and to lose. `Infinity` means that there is no
 * proof.
 */
export interface Proof {
  readonly wins: readonly number[];
  readonly losses: readonly number[];
}

/** A decision, as the seat that makes it sees it. A node has one edge for each action. */
export interface Node {
  readonly seat: number;
  /** Whether the node stands for exactly one state, in which only `seat` can act. Only such a node can have a proof. */
  readonly isProvable: boolean;
  visits: number;
  readonly actions: unknown[];
  readonly edges: Edge[];
  proof: Proof | undefined;
  /** The edges that lead to this node without drawing any dice. */
  parents: Edge[] | undefined;
}

/** An action at a node. An edge is also a chance node, since the dice decide which node comes next. */
export interface Edge {
  readonly from: Node;
  readonly action: unknown;
  visits: number;
  /** How often the action was available to be chosen. With hidden information, this differs from the node's visits. */
  availability: number;
  /** The sum of the acting seat's scores, over the playouts that took this edge. */
  total: number;
  /** How many playouts through this edge gave no score to add to `total`. */
  unscored: number;
  /** Whether the action is known to draw no dice. If so, `proof` is the proof of the state that the action leads to. */
  isDeterministic: boolean;
  proof: Proof | undefined;
}

/** Creates a node that no playout has visited yet. */
export function createNode(seat: number, isProvable: boolean): Node {
  return { seat, isProvable, visits: 0, actions: [], edges: [], proof: undefined, parents: undefined };
}

/**
 * The nodes of one search. With no secrets they are keyed by seat and state, since many orders of rolls lead to one
 * state. With secrets they are keyed by the seat's observation history.
 */
export class SearchTree {
  private readonly views: TreeSet;
  private readonly nodes: Node[] = [];

  constructor(
    private readonly runner: Runner,
    codec: Codec,
  ) {
    this.views = new TreeSet(codec);
  }

  get isOfScript(): boolean {
    return this.runner.script !== undefined;
  }

  /** Returns the node of an unfinished state of `runner`, in a game with no secrets. It creates the node if it is new. */
  nodeOf(runner: Runner, state: unknown): Node {
    const seat = runner.actor(state);
    const view = runner.view(state, seat);
    let id: number;
    try {
      id = this.views.intern({ seat, view });
    } catch {
      // A view that is not quite JSON, such as one that holds Infinity, is keyed by its JSON text. Different views may
      // share that text, so the node is not provable.
      return this.nodeAt(this.views.intern([seat, JSON.stringify(view)]), seat);
    }
    return (this.nodes[id] ??= createNode(seat, hasOneActor(runner, state)));
  }

  /** Returns the id of the observation history that adds one observation to the history `before`. */
  extend(before: number, observation: unknown): number {
    try {
      return this.views.intern({ before, observation });
    } catch {
      return this.views.intern({ before, text: JSON.stringify(observation) });
    }
  }

  /** Returns the node with this id, which may stand for many states. It creates the node if it is new. */
  nodeAt(id: number, seat: number): Node {
    return (this.nodes[id] ??= createNode(seat, false));
  }

  /**
   * Returns an action's edge, adding it if it is new. Actions mostly come in the same order, so index `place` is tried
   * first.
   */
  edgeOf(node: Node, action: unknown, place: number): Edge {
    const { actions, edges } = node;
    const isInPlace = place < actions.length && this.runner.takeAction.run([actions[place]], action) !== undefined;
    return edges[isInPlace ? place : actions.findIndex((other) => equal(other, action))] ?? this.addEdge(node, action);
  }

  addEdge(from: Node, legal: unknown): Edge {
    const action = this.runner.copyAction.run(legal);
    const edge = {
      from,
      action,
      visits: 0,
      availability: 0,
      total: 0,
      unscored: 0,
      isDeterministic: false,
      proof: undefined,
    };
    from.actions.push(action);
    from.edges.push(edge);
    return edge;
  }
}

function hasOneActor({ namesSeats, seats, actors, anytime }: Runner, state: unknown): boolean {
  if (!namesSeats) return true;
  for (let seat = 0; seat < seats; seat++) if (anytime(state, seat).length > 0) return false;
  return actors(state).length === 1;
}
