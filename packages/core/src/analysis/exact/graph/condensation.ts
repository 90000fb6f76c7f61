// The condensation of a game's graph: its strongly connected components, in reverse topological order. Play never
// returns to a component that it has left, so the solvers can take one component at a time.

import type { Graph } from './graph.js';
import { type Components, findStronglyConnected } from './strongly-connected.js';
import type { Subgraph } from './subgraph.js';

/** A graph's strongly connected components, numbered so that each comes after every component that it leads to. */
export class Condensation {
  readonly count: number;
  private readonly components: Components;
  /** For each node of the graph, its index in `components.nodes`. */
  private readonly placeOf: Int32Array;

  constructor(private readonly graph: Graph) {
    const { size, target, firstEdge, firstChoice, endChoice } = graph;
    this.components = findStronglyConnected({
      size,
      target,
      start: (node) => firstEdge[firstChoice[node]!]!,
      end: (node) => firstEdge[endChoice[node]!]!,
    });
    this.count = this.components.count;
    this.placeOf = new Int32Array(size);
    for (let place = 0; place < size; place++) this.placeOf[this.components.nodes[place]!] = place;
  }

  /** Returns a component's only node, or -1 if the component has several nodes. */
  soleNode(component: number): number {
    const { nodes, starts } = this.components;
    return starts[component + 1] === starts[component]! + 1 ? nodes[starts[component]!]! : -1;
  }

  nodesOf(component: number): Int32Array {
    const { nodes, starts } = this.components;
    return nodes.subarray(starts[component], starts[component + 1]);
  }

  /** Copies a component out of the graph, renumbers its nodes from 0, and separates its inner edges from its exits. */
  subgraph(component: number): Subgraph {
    const { graph, placeOf } = this;
    const nodes = this.nodesOf(component);
    const offset = this.components.starts[component]!;
    let [choices, edges] = [0, 0];
    for (const node of nodes) {
      choices += graph.endChoice[node]! - graph.firstChoice[node]!;
      edges += graph.firstEdge[graph.endChoice[node]!]! - graph.firstEdge[graph.firstChoice[node]!]!;
    }
    const [firstChoice, firstEdge, leak] = [
      new Int32Array(nodes.length + 1),
      new Int32Array(choices + 1),
      new Float64Array(choices),
    ];
    const seat = new Uint8Array(nodes.length);
    const reward = graph.reward && new Float64Array(choices);
    // Edges that stay in the component fill these arrays from the front, and exits fill them from the back.
    const [owner, target, chance] = [new Int32Array(edges), new Int32Array(edges), new Float64Array(edges)];
    let [localChoice, front, back] = [0, 0, edges];

    for (let at = 0; at < nodes.length; at++) {
      for (let choice = graph.firstChoice[nodes[at]!]!; choice < graph.endChoice[nodes[at]!]!; choice++) {
        for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
          // Any other component that an edge leads to is numbered earlier, so a negative place marks an exit.
          const place = placeOf[graph.target[edge]!]! - offset;
          const slot = place >= 0 ? front++ : --back;
          owner[slot] = localChoice;
          target[slot] = place >= 0 ? place : graph.target[edge]!;
          chance[slot] = graph.chance[edge]!;
          if (place < 0) leak[localChoice]! += graph.chance[edge]!;
        }
        if (reward) reward[localChoice] = graph.rewardOf(choice);
        firstEdge[++localChoice] = front;
      }
      firstChoice[at + 1] = localChoice;
      seat[at] = graph.kind[nodes[at]!]!;
    }
    const exits = { choice: owner.subarray(front), target: target.subarray(front), chance: chance.subarray(front) };
    return {
      size: nodes.length,
      nodes,
      seat,
      firstChoice,
      firstEdge,
      target: target.subarray(0, front),
      chance,
      leak,
      reward,
      exits,
    };
  }
}
