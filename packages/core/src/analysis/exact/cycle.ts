import { type Components, findComponents } from './components.js';
import type { Graph } from './graph.js';

/** A component with cycles, cut out of the graph and numbered from 0, so that iterating over it stays in the cache. */
export interface Cycle {
  readonly size: number;
  readonly nodes: Int32Array;
  /** Node `n` has the choices from `firstChoice[n]` up to `firstChoice[n + 1]`; edges likewise. */
  readonly firstChoice: Int32Array;
  readonly firstEdge: Int32Array;
  /** Only the edges that stay inside. */
  readonly target: Int32Array;
  readonly chance: Float64Array;
  /** For each choice, its chance of leaving. It is summed, not taken from 1, so that a tiny one keeps its digits. */
  readonly leak: Float64Array;
  /** The edges that leave: their choice, their target in the graph and their chance. */
  readonly exits: { readonly choice: Int32Array; readonly target: Int32Array; readonly chance: Float64Array };
}

/** A graph's components, with those that lead nowhere first. */
export class Partition {
  readonly count: number;
  private readonly components: Components;
  private readonly placeOf: Int32Array;

  constructor(private readonly graph: Graph) {
    const { size, target, firstEdge, firstChoice, endChoice } = graph;
    this.components = findComponents({
      size,
      target,
      start: (node) => firstEdge[firstChoice[node]!]!,
      end: (node) => firstEdge[endChoice[node]!]!,
    });
    this.count = this.components.count;
    this.placeOf = new Int32Array(size);
    for (let place = 0; place < size; place++) this.placeOf[this.components.nodes[place]!] = place;
  }

  /** The component's only node, or -1 if it has several. */
  soleNode(component: number): number {
    const { nodes, starts } = this.components;
    return starts[component + 1] === starts[component]! + 1 ? nodes[starts[component]!]! : -1;
  }

  nodesOf(component: number): Int32Array {
    const { nodes, starts } = this.components;
    return nodes.subarray(starts[component], starts[component + 1]);
  }

  cycle(component: number): Cycle {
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
    // Edges that stay fill these from the front, and edges that leave from the back.
    const [owner, target, chance] = [new Int32Array(edges), new Int32Array(edges), new Float64Array(edges)];
    let [own, front, back] = [0, 0, edges];

    for (let at = 0; at < nodes.length; at++) {
      for (let choice = graph.firstChoice[nodes[at]!]!; choice < graph.endChoice[nodes[at]!]!; choice++) {
        for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
          // Every other component that this one leads to comes before it.
          const place = placeOf[graph.target[edge]!]! - offset;
          const slot = place >= 0 ? front++ : --back;
          owner[slot] = own;
          target[slot] = place >= 0 ? place : graph.target[edge]!;
          chance[slot] = graph.chance[edge]!;
          if (place < 0) leak[own]! += graph.chance[edge]!;
        }
        firstEdge[++own] = front;
      }
      firstChoice[at + 1] = own;
    }
    const exits = { choice: owner.subarray(front), target: target.subarray(front), chance: chance.subarray(front) };
    return {
      size: nodes.length,
      nodes,
      firstChoice,
      firstEdge,
      target: target.subarray(0, front),
      chance,
      leak,
      exits,
    };
  }
}

/** For each choice, what it gains by leaving the cycle. */
export function gainsOf({ leak, exits }: Cycle, values: Float64Array): Float64Array {
  const gains = new Float64Array(leak.length);
  for (let exit = 0; exit < exits.choice.length; exit++)
    gains[exits.choice[exit]!]! += exits.chance[exit]! * values[exits.target[exit]!]!;
  return gains;
}

/** The expected value of a choice. */
export function worth(
  { firstEdge, target, chance }: Cycle,
  choice: number,
  gains: Float64Array,
  values: Float64Array,
): number {
  let sum = gains[choice]!;
  for (let edge = firstEdge[choice]!, end = firstEdge[choice + 1]!; edge < end; edge++)
    sum += chance[edge]! * values[target[edge]!]!;
  return sum;
}
