// Strategy iteration for stochastic games (Hoffman and Karp, 1966), for components on which value iteration is too
// slow. It fixes a choice at every node, solves the resulting Markov chain, switches to better choices, and repeats. It
// assumes that play is sure to leave the component under the first choices.
//
// Doubles cannot tell a tie from an advantage of 10^-20 a step, which decides a game of 10^20 steps. So the work is
// done in fixed-point bigints. The seat is charged a tiny cost for each step, so that a loop never ties with a way out,
// and the answer is checked with no rounding at all.

import { TINY } from '../graph/graph.js';
import { type EndComponent, type Subgraph, TRAPPED } from '../graph/subgraph.js';
import { type FixedPoint, fixedPoint } from './arithmetic.js';
import { type Budget, eliminate, NODE_COST, type Row } from './elimination.js';
import { type Iteration, ROUNDING } from './interval-iteration.js';

/** Bits of fixed-point precision: the least to use, the most that a small component starts with, and the limit. */
const BITS = { first: 256, ample: 4096, most: 16_384 };

/** Describes the problem of finding one seat's guarantee in a component. */
interface SeatProblem {
  readonly seat: number;
  /** The vertex that each node stands for, numbered from 0, or TRAPPED. */
  readonly vertexOf: Int32Array;
  /** For each node, the choice to start from. Play must be sure to end under these choices. */
  readonly first: Int32Array;
  /** Whether each move has a tiny chance to stop the game, with nothing more gained. */
  readonly discounted?: boolean;
  /** The seat's score at a TRAPPED node, where play may never end. */
  readonly endless: number;
  /** A known lower bound on the seat's guarantee at every node that is not TRAPPED. */
  readonly least: number;
}

/**
 * Solves a component by strategy iteration and writes the result to `iteration`. The precision is doubled until it is
 * provably enough or the bounds are tight. Returns false if the budget or the limit on precision is reached first.
 */
export function solveDirectly(
  iteration: Iteration,
  outside: Float64Array,
  problems: readonly SeatProblem[],
  { budget, scale, isTight }: { budget: Budget; scale: number; isTight: () => boolean },
): boolean {
  const { subgraph } = iteration;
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
    const solved = problems.map((problem) => {
      const game = toFixedPointGame(subgraph, outside, problem, math);
      const values = iterateStrategies(game, math, left);
      return values !== undefined && tryAdopt(iteration, problem, game, values.map(math.toNumber), scale);
    });
    if (solved.every(Boolean) && (bits >= enough || isTight())) return true;
    budget.left = left.left * cost;
  }
  return false;
}

/**
 * Solves a component in which two seats with `earned` can play on for ever, each keeping what it has earned. The value
 * is the limit of a discounted game, in which each move has a chance to stop play, and that chance is made too small to
 * matter. `iteration` is left unchanged if the work would pass the budget.
 */
export function solveDiscounted(iteration: Iteration, outside: Float64Array, budget: Budget): void {
  const { subgraph } = iteration;
  const scale = iteration.gains.reduce((most, gain) => Math.max(most, Math.abs(gain)), 1);
  const bits = 4 * Math.ceil(2 * surprisalOf(subgraph).total + Math.log2(scale) + 80);
  if (!(bits <= BITS.most)) return;
  const math = fixedPoint(bits);
  const left = { left: budget.left / Math.max(1, (bits / 1024) ** 2) };
  for (const seat of [0, 1]) {
    const vertexOf = Int32Array.from(subgraph.nodes.keys());
    const problem = { seat, vertexOf, first: iteration.chosen, discounted: true, endless: 0, least: -Infinity };
    const game = toFixedPointGame(subgraph, outside, problem, math);
    const values = iterateStrategies(game, math, left);
    if (values) tryAdopt(iteration, problem, game, values.map(math.toNumber), scale);
  }
}

/** Builds a `vertexOf` in which each node of the attractor is a vertex of its own, and the other nodes are TRAPPED. */
export function verticesOfAttractor(attractor: Int32Array): Int32Array {
  let count = 0;
  return attractor.map((choice) => (choice === TRAPPED ? TRAPPED : count++));
}

/** Builds a `vertexOf` that collapses each end component to one vertex, so that no strategy can stay in it for ever. */
export function collapseEndComponents(
  size: number,
  endComponents: readonly EndComponent[],
  attractor?: Int32Array,
): Int32Array {
  const vertexOf = new Int32Array(size).fill(TRAPPED);
  const isFree = (node: number): boolean => attractor?.[node] !== TRAPPED;
  const free = endComponents.filter(({ nodes }) => isFree(nodes[0]!));
  for (const [vertex, { nodes }] of free.entries()) for (const node of nodes) vertexOf[node] = vertex;
  let count = free.length;
  return vertexOf.map((vertex, node) => (vertex === TRAPPED && isFree(node) ? count++ : vertex));
}

/** A choice in fixed point, without any edge back to its own vertex. `gain` is its reward plus its exits' value. */
interface Move extends Row<bigint> {
  readonly choice: number;
  readonly gain: bigint;
}

/**
 * A node of the fixed-point game. The seat maximizes the value at its `own` vertices, and its rival minimizes
 * elsewhere.
 */
interface Vertex {
  readonly own: boolean;
  readonly moves: readonly Move[];
  chosen: Move;
}

/** The limit on rounds of improvement. Too little precision can make the strategies cycle instead of converging. */
const MAX_ROUNDS = 200;

/**
 * Finds the rival's best response to the seat's moves, improves the seat's moves, and repeats. Returns values that the
 * `chosen` moves are proved to guarantee, or `undefined` if the budget or the precision is too small.
 */
function iterateStrategies(game: readonly Vertex[], math: FixedPoint, budget: Budget): bigint[] | undefined {
  const stepCost = 1n << (math.bits / 2n + 24n);
  const halfStepCost = stepCost << (math.bits - 1n);

  /**
   * Returns by how much a move's expected value exceeds its node's value. The result has twice the bits, so nothing is
   * rounded. A chosen move's advantage is about `2 * halfStepCost`, since the values were charged the step cost.
   */
  function advantage({ to, leak, gain }: Move, node: number, values: readonly bigint[]): bigint {
    let sum = (gain << math.bits) - leak * values[node]!;
    for (const [next, chance] of to) sum += chance * (values[next]! - values[node]!);
    return sum;
  }

  /** Switches the seat's (`own`) or the rival's vertices to clearly better moves, and returns whether any switched. */
  function improve(values: readonly bigint[], own: boolean): boolean {
    let switched = false;
    for (const [node, vertex] of game.entries()) {
      if (vertex.own !== own) continue;
      let best = own ? 3n * halfStepCost : halfStepCost;
      for (const move of vertex.moves) {
        const gained = move === vertex.chosen ? best : advantage(move, node, values);
        if (own ? gained > best : gained < best) [best, vertex.chosen, switched] = [gained, move, true];
      }
    }
    return switched;
  }

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const chosen = game.map((vertex) => vertex.chosen);
    const values = eliminate(chosen, math, budget)?.values(chosen.map(({ gain }) => gain - stepCost));
    if (!values || !chosen.every((move, node) => advantage(move, node, values) > 0n)) return undefined;
    // If neither side switches, every move that can be played has a positive advantage. That proves that play ends, and
    // that the seat gets at least these values.
    if (!improve(values, false) && !improve(values, true)) return values;
  }
  return undefined;
}

/** Converts a component to the fixed-point game that `iterateStrategies` solves for one seat. */
function toFixedPointGame(subgraph: Subgraph, outside: Float64Array, problem: SeatProblem, math: FixedPoint): Vertex[] {
  const { firstChoice, firstEdge, target, chance, exits } = subgraph;
  const { seat, vertexOf, endless, first, discounted } = problem;
  const waysOut = Array.from(subgraph.leak, (): [chance: number, value: number][] => []);
  for (const [exit, choice] of exits.choice.entries())
    waysOut[choice]!.push([exits.chance[exit]!, outside[2 * exits.target[exit]! + seat]!]);

  // Rewards that cancel round a long cycle leave their rounding errors behind, so the errors are charged to the seat.
  const cancels = subgraph.reward?.some((gain) => gain > 0) && subgraph.reward.some((gain) => gain < 0);
  const rounding = cancels ? 4 * Number.EPSILON : 0;
  const stop = discounted ? 1n << ((3n * math.bits) / 4n) : 0n;

  /** Converts a choice to a move, or returns `undefined` if the choice never leaves its vertex or risks an infinity. */
  function moveOf(choice: number, vertex: number): Move | undefined {
    const to: [number, bigint][] = [];
    for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++) {
      const next = vertexOf[target[edge]!]!;
      if (next === TRAPPED) waysOut[choice]!.push([chance[edge]!, endless]);
      else if (next !== vertex) to.push([next, math.from(chance[edge]!)]);
    }
    const total = waysOut[choice]!.reduce(
      (sum, [way]) => sum + math.from(way),
      to.reduce((sum, [, way]) => sum + way, stop),
    );
    if (total === 0n || waysOut[choice]!.some(([, value]) => !Number.isFinite(value))) return undefined;
    const reward = subgraph.reward?.[choice] ?? 0;
    let leak = math.divide(stop, total);
    let gain = math.divide(math.from((1 - 2 * seat) * reward) - math.from(rounding * Math.abs(reward)), total);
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
      if (choice === first[node]) known.chosen = move;
    }
  }
  return game;
}

/**
 * Measures how unlikely a component's edges are, as -log2 of their probability. `rarest` is for the least likely edge
 * of all, and `total` sums the least likely edge of each node.
 */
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

/**
 * Copies a seat's new values and choices to `iteration`, unless some value would get worse, and returns whether it did.
 * It copies all or nothing, since a mixture of two strategies could loop for ever.
 */
function tryAdopt(
  iteration: Iteration,
  problem: SeatProblem,
  game: readonly Vertex[],
  found: number[],
  scale: number,
): boolean {
  const { values, chosen } = iteration;
  const { seat, vertexOf, least } = problem;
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
