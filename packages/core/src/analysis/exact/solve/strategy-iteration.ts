// Doubles cannot tell a tie from an edge of 10^-20 a step, which decides a game of 10^20 steps. So this works in
// bigints, charges the seat a tiny toll for each move, and ends by checking its answer with no rounding at all.
import type { FixedPoint } from './arithmetic.js';
import { type Budget, eliminate, type Row } from './elimination.js';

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
