// Forward analysis of an absorbing Markov chain: the probability of ending at each node, and the expected number of
// visits on the way. It assumes that each explored node has exactly one choice, as in the graph of a fixed policy.

import type { Condensation } from '../graph/condensation.js';
import { type Graph, ROOT, TINY } from '../graph/graph.js';
import type { Subgraph } from '../graph/subgraph.js';
import { DOUBLES } from './arithmetic.js';
import { eliminate, NODE_COST, type Row } from './elimination.js';
import { type Effort, firstIterations, laterIterations, QUICK } from './interval-iteration.js';

/** Where play ends up under a fixed policy, and how long it takes to get there. */
export interface Flow {
  /** For each finished or unexplored node, the chance of arriving there. */
  readonly arrived: Float64Array;
  /** The components with no way out, each with the chance of entering it. */
  readonly endless: readonly { readonly component: number; readonly nodes: Int32Array; readonly chance: number }[];
  /** The probability that was still inside cyclic components when the effort ran out. */
  readonly circling: number;
  /** The expected number of steps through explored nodes, or `null` if the effort ran out before that was certain. */
  readonly steps: number | null;
  /** With `countVisits`, the expected number of visits to each explored node that play can leave. */
  readonly visits: Float64Array | undefined;
}

/** The options of `findFlow` that the `visits` tool needs. */
export interface FlowOptions {
  /** Whether to count the expected visits to each node. The default is false. */
  readonly countVisits?: boolean;
  /** A cycle whose only exits lead to this node counts as endless. By default there is no such node. */
  readonly noWayOut?: number;
}

/** Pushes probability forward from the root, taking each component after all those that lead to it. */
export function findFlow(
  graph: Graph,
  condensation: Condensation,
  effort: Effort,
  { countVisits, noWayOut = -1 }: FlowOptions = {},
): Flow {
  const visited = countVisits ? new Float64Array(graph.size) : undefined;
  const arrived = new Float64Array(graph.size);
  arrived[ROOT] = 1;
  const endless: Flow['endless'][number][] = [];
  // `steps` starts at -1 because leaving the root is the game's setup, and not a step.
  let [circling, steps, known] = [0, -1, true];

  /**
   * Passes on the probability at a component of one node. Returns false if play hardly leaves the node, or never does.
   */
  function throughNode(node: number): boolean {
    const choice = graph.firstChoice[node]!;
    const [first, end] = [graph.firstEdge[choice]!, graph.firstEdge[choice + 1]!];
    const leaves = graph.leaves(node, choice);
    if (leaves < TINY) return false;
    if (
      noWayOut !== -1 &&
      leaves < 1 &&
      graph.target.subarray(first, end).every((to) => to === node || to === noWayOut)
    )
      return false;
    const visits = arrived[node]! / leaves;
    if (visited) visited[node] = visits;
    for (let edge = first; edge < end; edge++) arrived[graph.target[edge]!]! += visits * graph.chance[edge]!;
    steps += visits;
    arrived[node] = 0;
    return true;
  }

  function throughComponent(component: number): void {
    const subgraph = condensation.subgraph(component);
    const { nodes, exits } = subgraph;
    const inside = Float64Array.from(nodes, (node) => arrived[node]!);
    for (const node of nodes) arrived[node] = 0;
    if (exits.target.every((to) => to === noWayOut)) {
      endless.push({ component, nodes, chance: sum(inside) });
      return;
    }
    const { visits, complete } = visitsOf(subgraph, inside, effort);
    if (visited) for (const [at, node] of nodes.entries()) visited[node] = visits[at]!;
    for (const [exit, node] of exits.choice.entries())
      arrived[exits.target[exit]!]! += visits[node]! * exits.chance[exit]!;
    [circling, steps, known] = [circling + sum(inside), steps + sum(visits), known && complete];
  }

  for (let component = condensation.count - 1; component >= 0; component--) {
    const node = condensation.soleNode(component);
    if (node === -1 || (graph.isExplored(node) && !throughNode(node))) throughComponent(component);
  }
  return { arrived, endless, circling, steps: known ? Math.max(0, steps) : null, visits: visited };
}

/**
 * Counts the expected visits to a component's nodes, given the probability that is `inside` each. The probability is
 * pushed round until it has left, or else the chain is solved by state elimination. Unless `complete`, the counts are
 * lower bounds, and `inside` keeps the probability that has not left.
 */
function visitsOf(
  subgraph: Subgraph,
  inside: Float64Array,
  effort: Effort,
): { visits: Float64Array; complete: boolean } {
  const { size, firstEdge, target, chance } = subgraph;
  const visits = new Float64Array(size);
  const inflow = sum(inside);

  /** Iterates until at most `part` of the inflow is inside, and returns whether what remains can be ignored. */
  function drains(iterations: number, part: number): boolean {
    for (let done = 0; done < iterations; done++) {
      for (let node = size - 1; node >= 0; node--) {
        const amount = inside[node]!;
        // Arithmetic on denormal numbers is very slow.
        if (amount < TINY) continue;
        inside[node] = 0;
        visits[node]! += amount;
        for (let edge = firstEdge[node]!; edge < firstEdge[node + 1]!; edge++)
          inside[target[edge]!]! += amount * chance[edge]!;
      }
      if (sum(inside) <= part * inflow) return leavesSoon(subgraph, iterations);
    }
    return false;
  }

  if (effort === QUICK && drains(firstIterations(subgraph), 1e-20)) return { visits, complete: true };
  const affordable = NODE_COST * size + target.length <= effort.multiplications;
  const rest =
    affordable && eliminate(rowsOf(subgraph), DOUBLES, { left: effort.multiplications })?.visits([...inside]);
  if (!rest || !rest.every(Number.isFinite))
    return { complete: drains(laterIterations(subgraph, effort), 1e-30), visits };
  inside.fill(0);
  return { visits: visits.map((some, node) => some + rest[node]!), complete: true };
}

/**
 * Returns whether play from every node is likelier than not to leave the component within `iterations` rounds. If not,
 * even a tiny probability could stay long enough to change the expected number of steps.
 */
function leavesSoon({ size, firstEdge, target, chance }: Subgraph, iterations: number): boolean {
  const stays = new Float64Array(size).fill(1);
  for (let done = 0; done < iterations; done++) {
    let most = 0;
    for (let node = 0; node < size; node++) {
      let after = 0;
      for (let edge = firstEdge[node]!; edge < firstEdge[node + 1]!; edge++)
        after += chance[edge]! * stays[target[edge]!]!;
      most = Math.max(most, (stays[node] = after));
    }
    if (most < 0.5) return true;
  }
  return false;
}

/** Converts a component with one choice at each node to the rows of a Markov chain, for `eliminate`. */
export function rowsOf({ leak, firstEdge, target, chance }: Subgraph): Row<number>[] {
  return Array.from(leak, (leaks, node) => ({
    leak: leaks,
    to: Array.from(target.subarray(firstEdge[node], firstEdge[node + 1]), (next, at) => [
      next,
      chance[firstEdge[node]! + at]!,
    ]),
  }));
}

/** Adds up an array of numbers. */
export function sum(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index]!;
  return total;
}
