import { FINISHED, type Graph, ROOT, TINY } from '../graph/graph.js';
import { THOROUGH } from '../solve/effort.js';
import type { Reach } from './settle.js';
import { type Distribution, Tally } from './tally.js';

/** The longest game that is counted. */
const MAX_STEPS = 1_000_000;

/** `goOn` is asked after about this many edges. */
const EDGES_BETWEEN_REPORTS = 1e7;

/** The chance of each length of game, by moving all probability forward one step at a time. `rest` is no ending. */
export function findLengths(
  graph: Graph,
  rest: number,
  reach: Reach,
  tolerance: number,
  goOn: () => boolean,
): Distribution {
  const { kind, firstChoice, firstEdge, target, chance } = graph;
  const isEndless = new Uint8Array(graph.size);
  for (const { nodes } of reach.endless) for (const node of nodes) isEndless[node] = 1;
  // With no cycle, every length can be counted.
  let hasCycle = reach.condensation.count < graph.size;

  const tally = new Tally();
  let [now, next] = [new Float64Array(graph.size), new Float64Array(graph.size)];
  let occupied = [ROOT];
  now[ROOT] = 1;
  let [playing, unknown, forEver, work, reported] = [1, 0, 0, 0, 0];

  for (let steps = 0; occupied.length > 0 && steps <= MAX_STEPS && work < THOROUGH.edgeVisits; steps++) {
    const reached: number[] = [];
    for (const node of occupied) {
      const amount = now[node]!;
      const first = firstEdge[firstChoice[node]!]!;
      const end = firstEdge[firstChoice[node]! + 1]!;
      now[node] = 0;
      work += end - first;
      for (let edge = first; edge < end; edge++) {
        const to = target[edge]!;
        const part = amount * chance[edge]!;
        // Arithmetic on denormal numbers is very slow.
        if (part < TINY) continue;
        if (to === node) hasCycle = true;
        if (next[to] === 0) reached.push(to);
        next[to]! += part;
      }
    }

    let ended = 0;
    [playing, occupied] = [0, []];
    for (const node of reached) {
      const amount = next[node]!;
      if (graph.isExplored(node) && !isEndless[node]) {
        playing += amount;
        occupied.push(node);
        continue;
      }
      next[node] = 0;
      if (isEndless[node]) forEver += amount;
      else if (kind[node] === FINISHED && node !== rest) ended += amount;
      else unknown += amount;
    }
    tally.add(String(steps), ended);
    [now, next] = [next, now];

    // What is still playing weighs on the mean with all its steps.
    if (hasCycle && playing * (steps + 1) <= tolerance && (playing + unknown <= tolerance || unknown > tolerance))
      break;
    if (work - reported < EDGES_BETWEEN_REPORTS) continue;
    reported = work;
    if (!goOn()) break;
  }
  return tally.distribution(playing + unknown + forEver, playing + unknown <= tolerance);
}
