import type { Cycle, Partition } from './cycle.js';
import { type Effort, firstSweeps } from './effort.js';
import { eliminate } from './elimination.js';
import type { Graph } from './graph.js';
import { ROOT } from './space.js';

/** Where a game goes when each node has one choice. What is not accounted for here is still circling, and unknown. */
export interface Flow {
  /** For each finished or unexplored node, the chance of arriving there. */
  readonly arrived: Float64Array;
  /** The chance of entering a cycle with no way out. */
  readonly endless: number;
  /** The expected number of steps through explored nodes. */
  readonly steps: number;
}

/** Pushes probability forward from the root, through each component after all that lead to it. */
export function findFlow(graph: Graph, partition: Partition, effort: Effort): Flow {
  const arrived = new Float64Array(graph.size);
  arrived[ROOT] = 1;
  let [endless, steps] = [0, 0];

  function throughNode(node: number): void {
    const choice = graph.firstChoice[node]!;
    const [first, end] = [graph.firstEdge[choice]!, graph.firstEdge[choice + 1]!];
    let leaves = 0;
    for (let edge = first; edge < end; edge++) if (graph.target[edge] !== node) leaves += graph.chance[edge]!;
    if (leaves === 0) endless += arrived[node]!;
    const visits = leaves === 0 ? 0 : arrived[node]! / leaves;
    for (let edge = first; edge < end; edge++) arrived[graph.target[edge]!]! += visits * graph.chance[edge]!;
    if (node !== ROOT) steps += visits;
    arrived[node] = 0;
  }

  function throughCycle(cycle: Cycle): void {
    const { nodes, exits } = cycle;
    const inflow = Float64Array.from(nodes, (node) => arrived[node]!);
    for (const node of nodes) arrived[node] = 0;
    if (exits.target.length === 0) {
      endless += sum(inflow);
      return;
    }
    const visits = visitsOf(cycle, inflow, effort);
    for (const [exit, node] of exits.choice.entries())
      arrived[exits.target[exit]!]! += visits[node]! * exits.chance[exit]!;
    steps += sum(visits);
  }

  for (let component = partition.count - 1; component >= 0; component--) {
    const node = partition.soleNode(component);
    if (node === -1) throughCycle(partition.cycle(component));
    else if (graph.isExplored(node)) throughNode(node);
  }
  return { arrived, endless, steps };
}

/** How often each node is visited, or less. Probability is pushed round until it has left, or else solved for. */
function visitsOf(cycle: Cycle, circling: Float64Array, effort: Effort): Float64Array {
  const { size, firstEdge, target, chance } = cycle;
  const visits = new Float64Array(size);
  const negligible = 1e-16 * sum(circling);

  function push(sweeps: number): boolean {
    for (let done = 0; done < sweeps; done++) {
      for (let node = size - 1; node >= 0; node--) {
        const amount = circling[node]!;
        // Arithmetic on denormal numbers is very slow.
        if (amount < 1e-290) continue;
        circling[node] = 0;
        visits[node]! += amount;
        for (let edge = firstEdge[node]!; edge < firstEdge[node + 1]!; edge++)
          circling[target[edge]!]! += amount * chance[edge]!;
      }
      if (sum(circling) <= negligible) return true;
    }
    return false;
  }

  if (push(firstSweeps(cycle))) return visits;
  const rest = eliminate(cycle, cycle.firstChoice.subarray(0, size), { left: effort.outright })?.visits(circling);
  if (rest?.every(Number.isFinite)) return visits.map((some, node) => some + rest[node]!);
  push(effort.edgeVisits / target.length);
  return visits;
}

function sum(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index]!;
  return total;
}
