import { mix } from '../../../random/hash.js';
import type { Graph } from './graph.js';

/** A shorter list of edges is not worth looking up. */
const LONG = 20;

/**
 * Many choices have the same outcomes, as every roll that keeps two sixes has. The first keeps its edges. Each later one
 * gets a single edge, to a node that stands for no state and whose only choice is the first.
 */
export class SharedChoices {
  private readonly byHash = new Map<number, { choice: number; node: number }>();

  constructor(private readonly graph: Graph) {}

  /** Looks at the choice that was closed last. */
  share(): void {
    const { graph } = this;
    const choice = graph.choices - 1;
    const [first, end] = [graph.firstEdge[choice]!, graph.firstEdge[choice + 1]!];
    if (end - first < LONG) return;
    let hash = (graph.rewardOf(choice) * 1024) | 0;
    for (let edge = first; edge < end; edge++)
      hash = mix(hash + graph.target[edge]!) ^ ((graph.chance[edge]! * 2 ** 30) | 0);
    const known = this.byHash.get(hash);
    if (!known) this.byHash.set(hash, { choice, node: -1 });
    if (!known || !this.same(known.choice, choice)) return;
    if (known.node === -1) known.node = graph.addStandIn(known.choice);
    graph.reopenChoice();
    graph.addEdge(known.node, 1);
    graph.closeChoice();
  }

  private same(one: number, other: number): boolean {
    const { graph } = this;
    const { firstEdge, target, chance } = graph;
    const [a, b] = [firstEdge[one]!, firstEdge[other]!];
    const length = firstEdge[one + 1]! - a;
    if (length !== firstEdge[other + 1]! - b || graph.rewardOf(one) !== graph.rewardOf(other)) return false;
    for (let at = 0; at < length; at++)
      if (target[a + at] !== target[b + at] || chance[a + at] !== chance[b + at]) return false;
    return true;
  }
}
