// A component as the game that strategy iteration solves for one seat.
import { TRAPPED } from '../graph/attractor.js';
import type { EndComponent } from '../graph/end-components.js';
import type { Subgraph } from '../graph/subgraph.js';
import type { FixedPoint } from './arithmetic.js';
import type { Move, Vertex } from './strategy-iteration.js';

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
