// Topological value iteration (Dai and Goldsmith, 2007): solves a game's graph one strongly connected component at a
// time, from the end of the game backwards. On a graph without cycles, that is plain backward induction. It assumes one
// seat, or two with opposite aims. The second half of the file deals with endless play in games with `earned`.

import type { Condensation } from '../graph/condensation.js';
import { type Graph, TINY } from '../graph/graph.js';
import { type EndComponent, findEndComponents, type Subgraph } from '../graph/subgraph.js';
import { solveComponent } from './component.js';
import type { Iteration, Settings } from './interval-iteration.js';
import { solveDiscounted } from './strategy-iteration.js';

/**
 * The score that each seat can guarantee from each node. Seat 0 wants a high score, and its guarantee is the lower
 * bound. Seat 1 wants a low score, and its guarantee is minus the upper bound. In a game for one, seat 1 is an
 * imaginary rival that never chooses.
 */
export interface Guarantees {
  /** The guarantee of seat `s` at node `n` is at index `2n + s`. */
  readonly values: Float64Array;
  /** For each node, the choice that achieves the acting seat's guarantee, or -1 if the node is not explored. */
  readonly choice: Int32Array;
}

/**
 * Solves each component after all those that it leads to, updating `values` in place. On entry, `values` holds the
 * bounds that are known without solving, followed by one extra node that is worth 0.
 */
export function findGuarantees(
  graph: Graph,
  condensation: Condensation,
  values: Float64Array,
  settings: Settings,
): Guarantees {
  const guarantees: Guarantees = { values, choice: new Int32Array(graph.size).fill(-1) };
  for (let component = 0; component < condensation.count; component++) {
    const sole = condensation.soleNode(component);
    if (sole !== -1 && (!graph.isExplored(sole) || solveNode(graph, sole, guarantees, settings))) continue;
    const subgraph = condensation.subgraph(component);
    const solved = subgraph.reward
      ? solveEarning(subgraph, values, settings)
      : solveComponent(subgraph, values, settings);
    for (let at = 0; at < subgraph.size; at++) {
      const node = subgraph.nodes[at]!;
      values[2 * node] = Math.max(values[2 * node]!, solved.values[2 * at]!);
      values[2 * node + 1] = Math.max(values[2 * node + 1]!, solved.values[2 * at + 1]!);
      guarantees.choice[node] = graph.firstChoice[node]! + solved.chosen[at]! - subgraph.firstChoice[at]!;
    }
  }
  return guarantees;
}

/**
 * Solves a component of one node in closed form: each choice is worth what it gives once play leaves the node. Returns
 * false if the general method is needed, because a choice almost never leaves or loops with a reward.
 */
function solveNode(graph: Graph, node: number, { values, choice: chosen }: Guarantees, { endless }: Settings): boolean {
  const seat = graph.kind[node]!;
  const rival = 1 - seat;
  const ownEndless = graph.reward ? 0 : endless[seat]!;
  const rivalEndless = graph.reward ? 0 : endless[rival]!;
  let best = -Infinity;
  let conceded = Infinity;
  chosen[node] = graph.firstChoice[node]!;
  for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
    const leaves = graph.leaves(node, choice);
    if (leaves < TINY && (leaves > 0 || graph.rewardOf(choice) !== 0)) return false;
    conceded = Math.min(conceded, leaves === 0 ? rivalEndless : graph.expectedOnLeaving(node, choice, values, rival));
    const value = leaves === 0 ? ownEndless : graph.expectedOnLeaving(node, choice, values, seat);
    if (value <= best) continue;
    best = value;
    chosen[node] = choice;
  }
  values[2 * node + seat] = best;
  values[2 * node + rival] = conceded;
  return true;
}

/**
 * Solves a component of a game with `earned`, where endless play keeps what it has earned unless it keeps paying or
 * gaining. Throws if a seat can gain for ever.
 */
function solveEarning(
  subgraph: Subgraph,
  outside: Float64Array,
  settings: Settings,
): Pick<Iteration, 'values' | 'chosen'> {
  const gaining = (settings.oneSeat ? [0] : [0, 1]).map((seat) => findGainingCycle(subgraph, seat));
  for (const node of gaining) if (typeof node === 'number') throw settings.gainsForEver(node);
  const unsure = gaining.includes('unsure');
  if (settings.oneSeat) {
    const stopping = withStops(subgraph, outside.length / 2 - 1);
    const { values, chosen } = solveComponent(stopping.subgraph, outside, settings);
    // An upper bound of minus infinity assumes that every cycle costs something, so withdraw it if that is in doubt.
    if (unsure && values.includes(Infinity)) for (let at = 1; at < values.length; at += 2) values[at] = -Infinity;
    return { values, chosen: chosen.map((choice) => stopping.original[choice]!) };
  }
  const canPlayForEver = !unsure && findEndComponents(subgraph, () => true).length > 0;
  const iteration = solveComponent(subgraph, outside, canPlayForEver ? { ...settings, effort: NO_EFFORT } : settings);
  if (canPlayForEver) solveDiscounted(iteration, outside, { left: settings.effort.multiplications });
  return iteration;
}

/** Limits `solveComponent` to its first iterations, for components that `solveDiscounted` goes on to solve. */
const NO_EFFORT = { multiplications: 0, edgeVisits: 0 };

/** Relative value iteration gives up and answers 'unsure' after this many rounds. */
const MAX_ROUNDS = 2000;

/**
 * Looks for an end component in which `seat` has a positive mean reward per step. Returns a node of it, numbered as in
 * the whole graph, or `false` if there is none, or `'unsure'`.
 */
function findGainingCycle(subgraph: Subgraph, seat: number): number | false | 'unsure' {
  const { leak, reward } = subgraph;
  const sign = 1 - 2 * seat;
  if (!reward!.some((gain, choice) => sign * gain > 0 && leak[choice] === 0)) return false;
  let verdict: false | 'unsure' = false;
  // End components with no costs go first, since a gain in one is obvious even if a larger one converges slowly.
  const costFree = findEndComponents(subgraph, (choice) => sign * reward![choice]! >= 0);
  for (const component of [...costFree, ...findEndComponents(subgraph, () => true)]) {
    const gaining = hasPositiveMeanReward(subgraph, component, sign);
    if (gaining === true) return subgraph.nodes[component.nodes[0]!]!;
    verdict ||= gaining;
  }
  return verdict;
}

/**
 * Decides whether an end component's best mean reward is positive, by relative value iteration (White, 1963). The mean
 * lies between the least and the most that one round adds to any node's value (Odoni, 1969).
 */
function hasPositiveMeanReward(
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
  function valueOfChoice(choice: number): number {
    let sum = sign * reward![choice]!;
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
      sum += chance[edge]! * values[target[edge]!]!;
    return sum;
  }
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const added = nodes.map(
      (node, at) =>
        inside[at]!.reduce((best, choice) => Math.max(best, valueOfChoice(choice)), -Infinity) - values[node]!,
    );
    if (added.every((gain) => gain > noise)) return true;
    if (added.every((gain) => gain < -noise)) return false;
    if (added.every((gain) => Math.abs(gain) <= noise)) break;
    // Taking half of each update keeps the values of a periodic cycle from oscillating for ever.
    for (const [at, node] of nodes.entries()) values[node]! += added[at]! / 2;
  }
  return 'unsure';
}

/**
 * Adds a choice to stop wherever a lone seat can loop for ever at no cost, which turns endless play into an ordinary
 * exit. The stop leads to `zeroNode`, which is worth 0. `original` maps each new choice number to the old one, and maps
 * a stop to a choice that stays in the loop.
 */
function withStops(subgraph: Subgraph, zeroNode: number): { subgraph: Subgraph; original: number[] } {
  const { size, firstChoice, firstEdge, leak, reward, exits } = subgraph;
  const loopingChoice = new Map<number, number>();
  for (const component of findEndComponents(subgraph)) {
    const leaves = new Set(component.exits);
    for (const node of component.nodes)
      for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++)
        if (!leaves.has(choice)) loopingChoice.set(node, choice);
  }
  if (loopingChoice.size === 0) return { subgraph, original: [...leak.keys()] };

  const [original, renumbered, stops]: [number[], number[], number[]] = [[], [], []];
  const [firsts, edges] = [[0], [0]];
  for (let node = 0; node < size; node++) {
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
      renumbered.push(original.push(choice) - 1);
      edges.push(firstEdge[choice + 1]!);
    }
    if (loopingChoice.has(node)) {
      stops.push(original.push(loopingChoice.get(node)!) - 1);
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
        target: Int32Array.from([...exits.target, ...stops.map(() => zeroNode)]),
        chance: Float64Array.from([...exits.chance, ...stops.map(() => 1)]),
      },
    },
  };
}
