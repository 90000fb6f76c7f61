import { equal } from '../../json/compare.js';
import type { Codec } from '../../runner/codec.js';
import type { Runner } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/** For each seat, the steps within which it is proven to win, and to lose. `Infinity` where nothing is proven. */
export interface Proof {
  readonly wins: readonly number[];
  readonly losses: readonly number[];
}

/** A decision, as its actor sees it. It has an edge for each of its actions. */
export interface Node {
  readonly seat: number;
  /** Whether it stands for one state, in which only its seat can act. */
  readonly isProvable: boolean;
  visits: number;
  readonly actions: unknown[];
  readonly edges: Edge[];
  proof: Proof | undefined;
  /** The edges that are certain to lead here. */
  parents: Edge[] | undefined;
}

/** An action, which is also a chance node: the dice decide which decision comes next. */
export interface Edge {
  readonly from: Node;
  readonly action: unknown;
  visits: number;
  /** How often it could have been chosen. With hidden information, that differs from its node's visits. */
  offered: number;
  total: number;
  /** How many of its playouts gave no score to add to `total`. */
  unscored: number;
  /** Whether it is known to draw no dice. If so, `proof` is that of the state that it leads to. */
  isCertain: boolean;
  proof: Proof | undefined;
}

/** A node that no playout has reached. */
export function createNode(seat: number, isProvable: boolean): Node {
  return { seat, isProvable, visits: 0, actions: [], edges: [], proof: undefined, parents: undefined };
}

/** The nodes of one search. Many orders of rolls lead to one state, so they are shared among all the paths to them. */
export class SearchTree {
  private readonly views: TreeSet;
  private readonly nodes: Node[] = [];

  constructor(
    private readonly runner: Runner,
    codec: Codec,
  ) {
    this.views = new TreeSet(codec);
  }

  /** The node of an unfinished state. */
  nodeOf(state: unknown): Node {
    const seat = this.runner.actor(state);
    const view = this.runner.view(state, seat);
    let id: number;
    try {
      id = this.views.intern({ seat, view });
    } catch {
      // A view that is not quite JSON, such as one with Infinity in it, can still be played. Others may share its text.
      return (this.nodes[this.views.intern([seat, JSON.stringify(view)])] ??= createNode(seat, false));
    }
    return (this.nodes[id] ??= createNode(seat, this.hasOneActor(state)));
  }

  /** A node's actions mostly come in the same order each time, so that place is tried first. */
  edgeOf(node: Node, action: unknown, place: number): Edge {
    const { actions, edges } = node;
    const isInPlace = place < actions.length && this.runner.takeAction.run([actions[place]], action) !== undefined;
    return edges[isInPlace ? place : actions.findIndex((other) => equal(other, action))] ?? this.addEdge(node, action);
  }

  addEdge(from: Node, legal: unknown): Edge {
    const action = this.runner.copyAction.run(legal);
    const edge = { from, action, visits: 0, offered: 0, total: 0, unscored: 0, isCertain: false, proof: undefined };
    from.actions.push(action);
    from.edges.push(edge);
    return edge;
  }

  private hasOneActor(state: unknown): boolean {
    const { namesSeats, seats, actors, anytime } = this.runner;
    if (!namesSeats) return true;
    for (let seat = 0; seat < seats; seat++) if (anytime(state, seat).length > 0) return false;
    return actors(state).length === 1;
  }
}
