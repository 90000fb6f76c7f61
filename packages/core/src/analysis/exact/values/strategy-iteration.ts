import { TINY } from '../graph/graph.js';
import { type EndComponent, type Subgraph, TRAPPED } from '../graph/subgraph.js';
import { type FixedPoint, fixedPoint } from './arithmetic.js';
import { type Budget, eliminate, NODE_COST, type Row } from './elimination.js';
import { type Iterate, ROUNDING } from './interval-iteration.js';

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

// Doubles cannot tell a tie from an edge of 10^-20 a step, which decides a game of 10^20 steps. So this works in
// bigints, charges the seat a tiny toll for each move, and ends by checking its answer with no rounding at all.

/** A choice in fixed point, less any edge back to its own node. `gain` is what it brings by leaving. */
export interface Move extends Row<bigint> {
  readonly choice: number;
  readonly gain: bigint;
}

/** A node of a game that one seat wants to leave with a high value, and its rival with a low one. */
export interface Vertex {
  readonly own: boolean;
  readonly moves: readonly Move[];
  chosen: Move;
}

/** Rounding that is too coarse for a game can make the choices go round in circles. */
const MAX_ROUNDS = 200;

/**
 * Strategy iteration (Hoffman and Karp): find the rival's best response to the seat's choices, improve those choices, and
 * repeat. It gives values that the `chosen` moves are proved to guarantee, or nothing if the budget or precision is too small.
 */
export function iterateStrategies(game: readonly Vertex[], math: FixedPoint, budget: Budget): bigint[] | undefined {
  const toll = 1n << (math.bits / 2n + 24n);
  const halfToll = toll << (math.bits - 1n);

  /** How much more a move leads to than its node's value, with twice the bits. The toll makes it `2 * halfToll` if chosen. */
  function advantage({ to, leak, gain }: Move, node: number, values: readonly bigint[]): bigint {
    let sum = (gain << math.bits) - leak * values[node]!;
    for (const [next, chance] of to) sum += chance * (values[next]! - values[node]!);
    return sum;
  }

  function improve(values: readonly bigint[], own: boolean): boolean {
    let switched = false;
    for (const [node, vertex] of game.entries()) {
      if (vertex.own !== own) continue;
      let best = own ? 3n * halfToll : halfToll;
      for (const move of vertex.moves) {
        const gained = move === vertex.chosen ? best : advantage(move, node, values);
        if (own ? gained > best : gained < best) [best, vertex.chosen, switched] = [gained, move, true];
      }
    }
    return switched;
  }

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const chosen = game.map((vertex) => vertex.chosen);
    const values = eliminate(chosen, math, budget)?.values(chosen.map(({ gain }) => gain - toll));
    if (!values || !chosen.every((move, node) => advantage(move, node, values) > 0n)) return undefined;
    // If neither switches, every move that can be played has an advantage. So play ends, and with at least these values.
    if (!improve(values, false) && !improve(values, true)) return values;
  }
  return undefined;
}

// A component as the game that strategy iteration solves for one seat.

/** A component as one seat's guarantee sees it. */
export interface Outlook {
  readonly seat: number;
  /** The vertex that each node stands for, numbered from 0, or TRAPPED. */
  readonly vertexOf: Int32Array;
  /** Each node's choice to start from. With these, play must be sure to end. */
  readonly first: Int32Array;
  /** Whether each move has a tiny chance to stop the game, with nothing more gained. */
  readonly discounted?: boolean;
  /** What the seat gets when trapped. */
  readonly endless: number;
  /** The least that it gets anywhere in the component. */
  readonly least: number;
}

/** Each node that is not trapped as a vertex of its own. */
export function verticesOutside(attractor: Int32Array): Int32Array {
  let count = 0;
  return attractor.map((choice) => (choice === TRAPPED ? TRAPPED : count++));
}

/** Each end component as one vertex, so that no way is left to stay for ever. */
export function verticesCollapsing(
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

export function gameOf(subgraph: Subgraph, outside: Float64Array, outlook: Outlook, math: FixedPoint): Vertex[] {
  const { firstChoice, firstEdge, target, chance, exits } = subgraph;
  const { seat, vertexOf, endless, first, discounted } = outlook;
  const waysOut = Array.from(subgraph.leak, (): [chance: number, value: number][] => []);
  for (const [exit, choice] of exits.choice.entries())
    waysOut[choice]!.push([exits.chance[exit]!, outside[2 * exits.target[exit]! + seat]!]);

  // Where gains and costs cancel round a long cycle, their rounding does not, so it is counted against the seat.
  const cancels = subgraph.reward?.some((gain) => gain > 0) && subgraph.reward.some((gain) => gain < 0);
  const rounding = cancels ? 4 * Number.EPSILON : 0;
  const stop = discounted ? 1n << ((3n * math.bits) / 4n) : 0n;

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
