import { TRAPPED } from '../graph/attractor.js';
import type { EndComponent } from '../graph/end-components.js';
import { TINY } from '../graph/graph.js';
import type { Subgraph } from '../graph/subgraph.js';
import { type FixedPoint, fixedPoint } from './arithmetic.js';
import { type Budget, NODE_COST } from './elimination.js';
import { type Iterate, ROUNDING } from './interval-iteration.js';
import { iterateStrategies, type Move, type Vertex } from './strategy-iteration.js';

/** A component as one seat's guarantee sees it. */
export interface Outlook {
  readonly seat: number;
  /** The vertex that each node stands for, numbered from 0, or TRAPPED. */
  readonly vertexOf: Int32Array;
  /** What the seat gets when trapped. */
  readonly endless: number;
  /** The least that it gets anywhere in the component. */
  readonly least: number;
}

const BITS = { first: 256, ample: 4096, most: 16_384 };

/** Each node that is not trapped as a vertex of its own. */
export function verticesOutside(attractor: Int32Array): Int32Array {
  let count = 0;
  return attractor.map((choice) => (choice === TRAPPED ? TRAPPED : count++));
}

/** Each end component as one vertex, so that no way is left to stay for ever. */
export function verticesCollapsing(size: number, endComponents: readonly EndComponent[]): Int32Array {
  const vertexOf = new Int32Array(size).fill(-1);
  for (const [vertex, { nodes }] of endComponents.entries()) for (const node of nodes) vertexOf[node] = vertex;
  let count = endComponents.length;
  return vertexOf.map((vertex) => (vertex === -1 ? count++ : vertex));
}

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
      const game = gameOf(iterate, outside, outlook, math);
      const values = iterateStrategies(game, math, left);
      return values !== undefined && keep(iterate, outlook, game, values.map(math.toNumber), scale);
    });
    if (solved.every(Boolean) && (bits >= enough || isTight())) return true;
    budget.left = left.left * cost;
  }
  return false;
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

function gameOf({ subgraph, chosen }: Iterate, outside: Float64Array, outlook: Outlook, math: FixedPoint): Vertex[] {
  const { firstChoice, firstEdge, target, chance, exits } = subgraph;
  const { seat, vertexOf, endless } = outlook;
  const waysOut = Array.from(subgraph.leak, (): [chance: number, value: number][] => []);
  for (const [exit, choice] of exits.choice.entries())
    waysOut[choice]!.push([exits.chance[exit]!, outside[2 * exits.target[exit]! + seat]!]);

  function moveOf(choice: number, vertex: number): Move | undefined {
    const to: [number, bigint][] = [];
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++) {
      const next = vertexOf[target[edge]!]!;
      if (next === TRAPPED) waysOut[choice]!.push([chance[edge]!, endless]);
      else if (next !== vertex) to.push([next, math.from(chance[edge]!)]);
    }
    const total = waysOut[choice]!.reduce(
      (sum, [way]) => sum + math.from(way),
      to.reduce((sum, [, way]) => sum + way, 0n),
    );
    if (total === 0n) return undefined;
    let [leak, gain] = [0n, 0n];
    for (const [way, value] of waysOut[choice]!) {
      const part = math.divide(math.from(way), total);
      [leak, gain] = [leak + part, gain + math.multiply(part, math.from(value))];
    }
    return { choice, to: to.map(([next, way]) => [next, math.divide(way, total)]), leak, gain };
  }

  const game: (Vertex & { moves: Move[] })[] = [];
  for (const [node, vertex] of vertexOf.entries()) {
    if (vertex === TRAPPED) continue;
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
      const move = moveOf(choice, vertex);
      if (!move) continue;
      const known = (game[vertex] ??= { own: subgraph.seat[node] === seat, moves: [], chosen: move });
      known.moves.push(move);
      if (choice === chosen[node]) known.chosen = move;
    }
  }
  return game;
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
