// What play that never ends is worth in a game with `earned`: it keeps what it has, unless it keeps paying or gaining.
import { type EndComponent, findEndComponents } from '../graph/end-components.js';
import type { Subgraph } from '../graph/subgraph.js';

const MAX_ROUNDS = 2000;

/** Whether play can go round for ever at a gain, on average: from which node of the graph, `false`, or `'unsure'`. */
export function findGainingCycle(subgraph: Subgraph, seat: number): number | false | 'unsure' {
  const { leak, reward } = subgraph;
  const sign = 1 - 2 * seat;
  if (!reward!.some((gain, choice) => sign * gain > 0 && leak[choice] === 0)) return false;
  let verdict: false | 'unsure' = false;
  // A cycle that never pays is plain to see, however slowly the larger one around it settles.
  const neverPaying = findEndComponents(subgraph, (choice) => sign * reward![choice]! >= 0);
  for (const component of [...neverPaying, ...findEndComponents(subgraph, () => true)]) {
    const gaining = gains(subgraph, component, sign);
    if (gaining === true) return subgraph.nodes[component.nodes[0]!]!;
    verdict ||= gaining;
  }
  return verdict;
}

/** Relative value iteration: the best mean reward lies between the least and the most that a round adds to any node. */
function gains(
  { size, firstChoice, firstEdge, target, chance, reward }: Subgraph,
  component: EndComponent,
  sign: number,
): boolean | 'unsure' {
  const { nodes } = component;
  const exits = new Set(component.exits);
  const inside = nodes.map((node) =>
    Array.from({ length: firstChoice[node + 1]! - firstChoice[node]! }, (_, at) => firstChoice[node]! + at).filter(
      (choice) => !exits.has(choice),
    ),
  );
  const rewards = inside.flat().map((choice) => sign * reward![choice]!);
  if (!rewards.some((gain) => gain > 0)) return false;
  if (!rewards.some((gain) => gain < 0)) return true;
  const noise = 1e-9 * rewards.reduce((most, gain) => Math.max(most, Math.abs(gain)), 0);

  const values = new Float64Array(size);
  function worth(choice: number): number {
    let sum = sign * reward![choice]!;
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
      sum += chance[edge]! * values[target[edge]!]!;
    return sum;
  }
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const added = nodes.map(
      (node, at) => inside[at]!.reduce((best, choice) => Math.max(best, worth(choice)), -Infinity) - values[node]!,
    );
    if (added.every((gain) => gain > noise)) return true;
    if (added.every((gain) => gain < -noise)) return false;
    if (added.every((gain) => Math.abs(gain) <= noise)) break;
    // Half steps, so that a cycle of even length does not swing for ever.
    for (const [at, node] of nodes.entries()) values[node]! += added[at]! / 2;
  }
  return 'unsure';
}

/**
 * The subgraph with one more choice wherever a lone seat can go round for ever at no cost: to stop, by an exit to
 * `nothing`. `original` takes each choice back to the old numbering, and a stop to a choice that does go round.
 */
export function withStops(subgraph: Subgraph, nothing: number): { subgraph: Subgraph; original: number[] } {
  const { size, firstChoice, firstEdge, leak, reward, exits } = subgraph;
  const goesRound = new Map<number, number>();
  for (const component of findEndComponents(subgraph)) {
    const leaves = new Set(component.exits);
    for (const node of component.nodes)
      for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++)
        if (!leaves.has(choice)) goesRound.set(node, choice);
  }
  if (goesRound.size === 0) return { subgraph, original: [...leak.keys()] };

  const [original, renumbered, stops]: [number[], number[], number[]] = [[], [], []];
  const [firsts, edges] = [[0], [0]];
  for (let node = 0; node < size; node++) {
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
      renumbered.push(original.push(choice) - 1);
      edges.push(firstEdge[choice + 1]!);
    }
    if (goesRound.has(node)) {
      stops.push(original.push(goesRound.get(node)!) - 1);
      edges.push(edges.at(-1)!);
    }
    firsts.push(original.length);
  }
  const leaks = Float64Array.from(original, (choice) => leak[choice]!);
  for (const stop of stops) leaks[stop] = 1;
  return {
    original,
    subgraph: {
      ...subgraph,
      firstChoice: Int32Array.from(firsts),
      firstEdge: Int32Array.from(edges),
      leak: leaks,
      reward: Float64Array.from(original, (choice) => reward![choice]!),
      exits: {
        choice: Int32Array.from([...exits.choice.map((choice) => renumbered[choice]!), ...stops]),
        target: Int32Array.from([...exits.target, ...stops.map(() => nothing)]),
        chance: Float64Array.from([...exits.chance, ...stops.map(() => 1)]),
      },
    },
  };
}
