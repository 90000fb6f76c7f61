// Scores are scaled to run from 0 to 1. Seat 0's share is its score, and its rival's share is the rest. What each can
// be sure of bounds the value from both ends. With one seat the rival never chooses, but gets all of an endless game.
import { type Cycle, gainsOf, type Partition } from './cycle.js';
import { type Effort, firstSweeps } from './effort.js';
import { findFreeLoops } from './free-loops.js';
import type { Graph } from './graph.js';
import { CLEARLY_BETTER, liftFreeLoops, type Side, sweep } from './side.js';
import { iterateStrategies } from './strategy-iteration.js';

export interface Shares {
  /** For each side, the share that it is sure of from each node. An unexplored node is worth nothing to either. */
  readonly sure: readonly [Float64Array, Float64Array];
  /** For each node, which of its choices makes its seat's share sure; -1 if it is not explored. */
  readonly choice: Int32Array;
}

export interface Settings {
  readonly oneSeat: boolean;
  /** Iteration has settled when no value rises by more than this. */
  readonly precision: number;
  readonly effort: Effort;
}

/** Settles each component after all that it leads to. `ends` has seat 0's share at each finished node. */
export function findShares(
  graph: Graph,
  partition: Partition,
  ends: Iterable<readonly [number, number]>,
  settings: Settings,
): Shares {
  const shares: Shares = {
    sure: [new Float64Array(graph.size), new Float64Array(graph.size)],
    choice: new Int32Array(graph.size).fill(-1),
  };
  for (const [node, share] of ends) [shares.sure[0][node], shares.sure[1][node]] = [share, 1 - share];
  for (let component = 0; component < partition.count; component++) {
    const node = partition.soleNode(component);
    if (node === -1) settleCycle(graph, partition.cycle(component), shares, settings);
    else if (graph.isExplored(node)) settleNode(graph, node, shares, settings.oneSeat);
  }
  return shares;
}

/** A node whose only cycles lead straight back to it: a choice is worth what it gives once it leaves. */
function settleNode(graph: Graph, node: number, { sure, choice: chosen }: Shares, oneSeat: boolean): void {
  const own = sure[graph.kind[node]!]!;
  const rival = sure[1 - graph.kind[node]!]!;
  let best = -1;
  let conceded = 1;
  chosen[node] = 0;
  for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
    let leaves = 0;
    let gets = 0;
    let concedes = 0;
    for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
      const next = graph.target[edge]!;
      if (next === node) continue;
      leaves += graph.chance[edge]!;
      gets += graph.chance[edge]! * own[next]!;
      concedes += graph.chance[edge]! * rival[next]!;
    }
    if (leaves === 0 && !oneSeat) conceded = 0;
    if (leaves === 0) continue;
    conceded = Math.min(conceded, concedes / leaves);
    if (gets / leaves <= best * CLEARLY_BETTER) continue;
    best = gets / leaves;
    chosen[node] = choice - graph.firstChoice[node]!;
  }
  own[node] = Math.max(best, 0);
  rival[node] = conceded;
}

/** Interval iteration, which is quick on most cycles, and strategy iteration for those where it is not. */
function settleCycle(
  graph: Graph,
  cycle: Cycle,
  { sure, choice }: Shares,
  { oneSeat, precision, effort }: Settings,
): void {
  const [first, second] = sure.map(
    (values, seat): Side => ({
      cycle,
      owns: Array.from(cycle.nodes, (node) => graph.kind[node] === seat),
      gains: gainsOf(cycle, values),
      values: new Float64Array(cycle.size),
      chosen: cycle.firstChoice.slice(0, -1),
    }),
  ) as [Side, Side];
  const loops = oneSeat ? findFreeLoops(cycle) : [];
  const widestExit = cycle.exits.target.reduce(
    (widest, node) => Math.max(widest, 1 - sure[0][node]! - sure[1][node]!),
    0,
  );

  // Small rises prove nothing by themselves: the two sides must also be as close inside as they are at the exits.
  function iterate(sweeps: number): boolean {
    for (let done = 0; done < sweeps; done++) {
      const rise = Math.max(sweep(first), sweep(second), liftFreeLoops(second, loops));
      if (rise <= precision)
        return first.values.every((value, node) => 1 - value - second.values[node]! <= widestExit + 100 * precision);
    }
    return false;
  }

  function solveOutright(): boolean {
    const budget = { left: effort.outright };
    if (!iterateStrategies(first, budget)) return false;
    if (!oneSeat) return iterateStrategies(second, budget);
    // The rival's share is what is left when the seat gets the best that each exit could be worth.
    const hopeful = { ...first, gains: second.gains.map((gain, at) => Math.max(0, cycle.leak[at]! - gain)) };
    if (!iterateStrategies(hopeful, budget)) return false;
    second.values = hopeful.values.map((value) => 1 - value);
    return true;
  }

  if (!iterate(firstSweeps(cycle)) && !solveOutright()) iterate(effort.edgeVisits / cycle.target.length);
  for (const [at, node] of cycle.nodes.entries()) {
    sure[0][node] = first.values[at]!;
    sure[1][node] = second.values[at]!;
    choice[node] = (first.owns[at] ? first : second).chosen[at]! - cycle.firstChoice[at]!;
  }
}
