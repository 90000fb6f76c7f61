// The geometry of a dungeon map: cells, directions and neighbours.

/** A map as rows of cells, in which 0 is open and 1 is a wall. */
export type Grid = readonly (readonly (0 | 1)[])[];

/** A cell of the map. Rows and columns count from 0. */
export interface Place {
  readonly row: number;
  readonly col: number;
}

/** The most rows, and the most columns, that a map may have. */
export const MAX_SIDE = 1000;

/** The order in which directions are always listed and tried. */
export const DIRECTIONS = ['up', 'left', 'down', 'right'] as const;

/** One of the four ways to step. */
export type Direction = (typeof DIRECTIONS)[number];

/** Returns the place one step away in a direction, which may be a wall or off the map. */
export function toward({ row, col }: Place, direction: Direction): Place {
  if (direction === 'up') return { row: row - 1, col };
  if (direction === 'down') return { row: row + 1, col };
  return { row, col: direction === 'left' ? col - 1 : col + 1 };
}

/** Whether a place is on the map and not a wall. */
export function isOpen(map: Grid, { row, col }: Place): boolean {
  return map[row]?.[col] === 0;
}

/** Whether two places are one cell. */
export function samePlace(a: Place, b: Place): boolean {
  return a.row === b.row && a.col === b.col;
}

/** The directions that lead to an open cell, in the order of `DIRECTIONS`. */
export function openDirections(map: Grid, { row, col }: Place): Direction[] {
  const open: Direction[] = [];
  if (row > 0 && map[row - 1]?.[col] === 0) open.push('up');
  if (col > 0 && map[row]?.[col - 1] === 0) open.push('left');
  if (map[row + 1]?.[col] === 0) open.push('down');
  if (map[row]?.[col + 1] === 0) open.push('right');
  return open;
}

/** Returns a place's index in row-major order, for use as an array index or a map key. */
export function cellOf(map: Grid, { row, col }: Place): number {
  return row * map[0]!.length + col;
}
