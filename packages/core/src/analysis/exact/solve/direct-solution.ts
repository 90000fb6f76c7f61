import { TRAPPED } from '../graph/attractor.js';
import { TINY } from '../graph/graph.js';
import type { Subgraph } from '../graph/subgraph.js';
import { fixedPoint } from './arithmetic.js';
import { type Budget, NODE_COST } from './elimination.js';
import { type Iterate, ROUNDING } from './interval-iteration.js';
import { iterateStrategies, type Vertex } from './strategy-iteration.js';

import { gameOf, type Outlook } from './vertices.js';

const BITS = { first: 256, ample: 4096, most: 16_384 };

/** Solves a component by strategy iteration, with more and more bits until `isTight` or the budget is spent. */
export function solveDirectly(
  iterate: Iterate,
  outside: Float64Array,
  outlooks: readonly Outlook[],
  { budget, scale, isTight }: { budget: Budget; scale: number; isTight: () => boolean },
): boolean {
  const { subgraph } = iterate;
  const { rarest, total } = surprisalOf(subgraph);
  if (rarest > -Math.log2(TINY) || !Number.isFinite(scale)) return false;
  // Play leaves within about 2^total steps, so this many bits are enough whatever the choices.
  const enough = BITS.first + 2 * Math.ceil(total + Math.log2(1 + scale));
  const affordable = enough <= BITS.ample && subgraph.size < 100;

  for (let bits = affordable ? enough : BITS.first + Math.ceil(rarest); bits <= BITS.most; bits *= 2) {
    const math = fixedPoint(bits);
    const cost = Math.max(1, (bits / 1024) ** 2);
    const left = { left: budget.left / cost };
    if (left.left < NODE_COST * subgraph.size + subgraph.target.length) return false;
    const solved = outlooks.map((outlook) => {
      const game = gameOf(subgraph, outside, outlook, math);
      const values = iterateStrategies(game, math, left);
      return values !== undefined && keep(iterate, outlook, game, values.map(math.toNumber), scale);
    });
    if (solved.every(Boolean) && (bits >= enough || isTight())) return true;
    budget.left = left.left * cost;
  }
  return false;
}

/**
 * For two seats with `earned` who can keep play going for ever, when each keeps what it has. That is the limit of the game
 * in which each move may stop it, and the chance of that is made too small to matter. It does nothing if that costs too much.
 */
export function solveDiscounted(iterate: Iterate, outside: Float64Array, budget: Budget): void {
  const { subgraph } = iterate;
  const scale = iterate.gains.reduce((most, gain) => Math.max(most, Math.abs(gain)), 1);
  const bits = 4 * Math.ceil(2 * surprisalOf(subgraph).total + Math.log2(scale) + 80);
  if (!(bits <= BITS.most)) return;
  const math = fixedPoint(bits);
  const left = { left: budget.left / Math.max(1, (bits / 1024) ** 2) };
  for (const seat of [0, 1]) {
    const vertexOf = Int32Array.from(subgraph.nodes.keys());
    const outlook = { seat, vertexOf, first: iterate.chosen, discounted: true, endless: 0, least: -Infinity };
    const game = gameOf(subgraph, outside, outlook, math);
    const values = iterateStrategies(game, math, left);
    if (values) keep(iterate, outlook, game, values.map(math.toNumber), scale);
  }
}

/** In bits: the rarest edge, and the sum over the nodes of each one's rarest. */
function surprisalOf({ size, firstChoice, firstEdge, chance, exits }: Subgraph): { rarest: number; total: number } {
  const bitsOf = (chances: Float64Array): number => -Math.log2(chances.reduce((a, b) => Math.min(a, b), 1));
  let rarest = bitsOf(exits.chance);
  let total = rarest + Math.log2(size);
  for (let node = 0; node < size; node++) {
    const bits = bitsOf(chance.subarray(firstEdge[firstChoice[node]!], firstEdge[firstChoice[node + 1]!]));
    [rarest, total] = [Math.max(rarest, bits), total + bits];
  }
  return { rarest, total };
}

/** Takes a seat's values and choices whole, since a mixture of two sets of choices could loop, unless some value is worse. */
function keep(iterate: Iterate, outlook: Outlook, game: readonly Vertex[], found: number[], scale: number): boolean {
  const { values, chosen } = iterate;
  const { seat, vertexOf, least } = outlook;
  const isWorse = (vertex: number, node: number): boolean =>
    vertex !== TRAPPED && !(found[vertex]! >= values[2 * node + seat]! - ROUNDING * scale);
  if (vertexOf.some(isWorse)) return false;
  for (const [node, vertex] of vertexOf.entries()) {
    if (vertex === TRAPPED) continue;
    values[2 * node + seat] = Math.max(least, found[vertex]!);
    if (game[vertex]!.own) chosen[node] = game[vertex]!.chosen.choice;
  }
  return true;
}
