/** A place in a grid: an index along each axis. */
export type Cell = readonly number[];

/** The first and last index along each axis. */
export type Box = readonly (readonly [first: number, last: number])[];

/** How many cells a box holds. */
export function sizeOf(box: Box): number {
  return box.reduce((size, [first, last]) => size * (last - first + 1), 1);
}

/** Every cell of a box if it has at most `limit`, and otherwise that many, spread evenly. Some of those may repeat. */
export function cellsIn(box: Box, limit: number): Cell[] {
  if (sizeOf(box) <= limit) {
    return box.reduce<Cell[]>(
      (cells, [first, last]) =>
        cells.flatMap((cell) => Array.from({ length: last - first + 1 }, (_, index) => [...cell, first + index])),
      [[]],
    );
  }
  // Roberts's low-discrepancy sequence, whose strides are powers of the root of x ^ (axes + 1) = x + 1.
  let root = 2;
  for (let round = 0; round < 30; round++) root = (1 + root) ** (1 / (box.length + 1));
  return Array.from({ length: limit }, (_, n) =>
    box.map(([first, last], axis) => first + Math.floor(((0.5 + n / root ** (axis + 1)) % 1) * (last - first + 1))),
  );
}

/** The cell with another index along one axis. */
export function moved(cell: Cell, axis: number, index: number): Cell {
  return cell.map((old, at) => (at === axis ? index : old));
}
