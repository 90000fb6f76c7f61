/** Rows of cells: 0 is open and 1 is a wall. */
export type Grid = readonly (readonly (0 | 1)[])[];

export interface Place {
  readonly row: number;
  readonly col: number;
}

/** The most rows, and the most columns, that a map may have. */
export const MAX_SIDE = 1000;

/** The order in which directions are always listed and tried. */
export const DIRECTIONS = ['up', 'left', 'down', 'right'] as const;

export type Direction = (typeof DIRECTIONS)[number];

export function toward({ row, col }: Place, direction: Direction): Place {
  if (direction === 'up') return { row: row - 1, col };
  if (direction === 'down') return { row: row + 1, col };
  return { row, col: direction === 'left' ? col - 1 : col + 1 };
}

export function isOpen(map: Grid, { row, col }: Place): boolean {
  return map[row]?.[col] === 0;
}

export function samePlace(a: Place, b: Place): boolean {
  return a.row === b.row && a.col === b.col;
}

export function openDirections(map: Grid, from: Place): Direction[] {
  return DIRECTIONS.filter((direction) => isOpen(map, toward(from, direction)));
}

/** A place as one number, for indexing. */
export function cellOf(map: Grid, { row, col }: Place): number {
  return row * map[0]!.length + col;
}
