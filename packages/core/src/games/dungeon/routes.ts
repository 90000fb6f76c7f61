// Pathfinding in the dungeon: shortest paths by breadth-first search (Moore, 1959), and the depth-first search of the
// `recursive` boss. Results are cached for each map object, which assumes that a map never changes.

import { cellOf, type Direction, type Grid, openDirections, type Place, samePlace, toward } from './grid.js';

/** The most distances that are cached for one map. They take 16 MB. */
const MAX_DISTANCES = 4_000_000;

/** The most results of the depth-first search that are cached for one map. */
const MAX_SEARCHES = 100_000;

/** The cached search results for one map. */
interface Routes {
  readonly cols: number;
  /** The distance from every cell to a target, keyed by the target's cell index. */
  readonly distances: Map<number, Int32Array>;
  /** The first direction that the depth-first search found, keyed by the pair of start and target cells. */
  readonly searches: Map<number, Direction | undefined>;
}

const routeCache = new WeakMap<Grid, Routes>();

/** Returns the direction in which the boss steps toward the player, or `undefined` if the boss must move at random. */
export function pursue(
  map: Grid,
  strategy: 'random' | 'chase' | 'recursive',
  boss: Place,
  player: Place,
): Direction | undefined {
  if (strategy === 'chase') return shortestDirection(map, boss, player);
  return strategy === 'recursive' ? depthFirstDirection(map, boss, player) : undefined;
}

/** Returns the first direction, in the order of `DIRECTIONS`, that lies on a shortest path, if there is a path. */
export function shortestDirection(map: Grid, { row, col }: Place, to: Place): Direction | undefined {
  // Walls have a distance of -1, so there is no need to read the map's cells, which is slow because the map is frozen.
  const distances = distancesTo(map, to);
  const cols = map[0]!.length;
  const cell = row * cols + col;
  const nearer = distances[cell]! - 1;
  if (!(nearer >= 0)) return undefined;
  if (row > 0 && distances[cell - cols] === nearer) return 'up';
  if (col > 0 && distances[cell - 1] === nearer) return 'left';
  return distances[cell + cols] === nearer ? 'down' : 'right';
}

/** The first direction of the first route that a depth-first search finds, trying the nearest neighbours first. */
function depthFirstDirection(map: Grid, from: Place, to: Place): Direction | undefined {
  const { cols, searches } = routesOf(map);
  const pair = cellOf(map, from) * map.length * cols + cellOf(map, to);
  if (!searches.has(pair)) {
    if (searches.size >= MAX_SEARCHES) searches.clear();
    searches.set(pair, depthFirst(map, from, to));
  }
  return searches.get(pair);
}

function depthFirst(map: Grid, from: Place, to: Place): Direction | undefined {
  const visited = new Set<number>();
  const manhattanDistance = ({ row, col }: Place): number => Math.abs(row - to.row) + Math.abs(col - to.col);

  function search(here: Place): Direction | undefined {
    visited.add(cellOf(map, here));
    const nearestFirst = openDirections(map, here).sort(
      (a, b) => manhattanDistance(toward(here, a)) - manhattanDistance(toward(here, b)),
    );
    for (const direction of nearestFirst) {
      const next = toward(here, direction);
      if (samePlace(next, to) || (!visited.has(cellOf(map, next)) && search(next))) return direction;
    }
    return undefined;
  }
  return search(from);
}

/** Returns the number of steps from each cell to the target, indexed by `cellOf`. It is -1 where there is no path. */
export function distancesTo(map: Grid, target: Place): Int32Array {
  const { cols, distances: byTarget } = routesOf(map);
  const cell = target.row * cols + target.col;
  const known = byTarget.get(cell);
  if (known) return known;

  const distances = breadthFirst(map, target);
  if ((byTarget.size + 1) * distances.length > MAX_DISTANCES) byTarget.clear();
  byTarget.set(cell, distances);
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

function routesOf(map: Grid): Routes {
  let routes = routeCache.get(map);
  if (!routes) routeCache.set(map, (routes = { cols: map[0]!.length, distances: new Map(), searches: new Map() }));
  return routes;
}
