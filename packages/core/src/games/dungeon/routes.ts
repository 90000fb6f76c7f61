import { cellOf, type Direction, type Grid, openDirections, type Place, samePlace, toward } from './grid.js';

/** How many distances are remembered for one map: 16 MB of them. */
const MAX_REMEMBERED = 4_000_000;

const remembered = new WeakMap<Grid, Map<number, Int32Array>>();

/** The first direction that lies on a shortest path, if there is a path. */
export function shortestDirection(map: Grid, from: Place, to: Place): Direction | undefined {
  const distances = distancesTo(map, to);
  const nearer = distances[cellOf(map, from)]! - 1;
  return openDirections(map, from).find((direction) => distances[cellOf(map, toward(from, direction))] === nearer);
}

/** The first direction of the first route that a depth-first search finds, trying the nearest neighbours first. */
export function depthFirstDirection(map: Grid, from: Place, to: Place): Direction | undefined {
  const visited = new Set<number>();
  const gap = ({ row, col }: Place): number => Math.abs(row - to.row) + Math.abs(col - to.col);

  function search(here: Place): Direction | undefined {
    visited.add(cellOf(map, here));
    const nearestFirst = openDirections(map, here).sort((a, b) => gap(toward(here, a)) - gap(toward(here, b)));
    for (const direction of nearestFirst) {
      const next = toward(here, direction);
      if (samePlace(next, to) || (!visited.has(cellOf(map, next)) && search(next))) return direction;
    }
    return undefined;
  }
  return search(from);
}

/** The number of steps to the target from each cell, by `cellOf`, or -1 where there is no way. */
export function distancesTo(map: Grid, target: Place): Int32Array {
  const byTarget = remembered.get(map) ?? new Map<number, Int32Array>();
  const known = byTarget.get(cellOf(map, target));
  if (known) return known;

  const distances = breadthFirst(map, target);
  if ((byTarget.size + 1) * distances.length > MAX_REMEMBERED) byTarget.clear();
  remembered.set(map, byTarget.set(cellOf(map, target), distances));
  return distances;
}

function breadthFirst(map: Grid, target: Place): Int32Array {
  const cols = map[0]!.length;
  const distances = new Int32Array(map.length * cols).fill(-1);
  const queue = new Int32Array(distances.length);
  let queued = 0;

  function reach(row: number, col: number, distance: number): void {
    if (map[row]?.[col] !== 0 || distances[row * cols + col] !== -1) return;
    distances[row * cols + col] = distance;
    queue[queued++] = row * cols + col;
  }

  reach(target.row, target.col, 0);
  for (let head = 0; head < queued; head++) {
    const cell = queue[head]!;
    const row = Math.floor(cell / cols);
    const col = cell % cols;
    const distance = distances[cell]! + 1;
    reach(row - 1, col, distance);
    reach(row, col - 1, distance);
    reach(row + 1, col, distance);
    reach(row, col + 1, distance);
  }
  return distances;
}

/** Where a boss goes to reach the player, or `undefined` where it moves at random. */
export function pursue(
  map: Grid,
  strategy: 'random' | 'chase' | 'recursive',
  boss: Place,
  player: Place,
): Direction | undefined {
  if (strategy === 'chase') return shortestDirection(map, boss, player);
  return strategy === 'recursive' ? depthFirstDirection(map, boss, player) : undefined;
}
