// Least squares on a grid, by a trust-region method: fit a plane to a cell's neighbours, and try where it points.

/** What the search needs of a problem. */
export interface Problem {
  readonly box: Box;
  /** Whether neighbours along each axis are alike, as numbers in order are and names are not. */
  readonly ordered: readonly boolean[];
  /** The residuals at a cell, if it has any. Asking again costs nothing. */
  readonly residualsAt: (cell: Cell) => Promise<readonly number[] | undefined>;
  readonly isTried: (cell: Cell) => boolean;
  readonly isOver: () => boolean;
}

/** How many cells of a region are ranked by the plane, which costs next to nothing beside trying one. */
const CANDIDATES = 2000;

const sumOfSquares = (residuals: readonly number[] | undefined): number =>
  residuals?.reduce((sum, residual) => sum + residual ** 2, 0) ?? Infinity;

/** Tries a spread of cells, and descends from each, the best first, until the problem says that it is over. */
export async function searchGrid(problem: Problem, starts: number): Promise<void> {
  const ranked: { cell: Cell; loss: number }[] = [];
  const corners = [0, 1].map((end) => problem.box.map((ends) => ends[end]!));
  for (const cell of [...cellsIn(problem.box, starts), ...corners])
    ranked.push({ cell, loss: sumOfSquares(await problem.residualsAt(cell)) });
  ranked.sort((a, b) => a.loss - b.loss);

  const visited = new Set<string>();
  for (const start of ranked) {
    let cell: Cell | undefined = start.cell;
    while (cell && !visited.has(cell.join()) && !problem.isOver()) {
      visited.add(cell.join());
      cell = await improve(problem, cell);
    }
  }
}

/** A better cell than this one, if its neighbours or its plane lead to any. */
async function improve({ box, ordered, residualsAt, isTried }: Problem, centre: Cell): Promise<Cell | undefined> {
  const here = await residualsAt(centre);
  if (!here) return undefined;
  let best: Cell | undefined;
  let least = sumOfSquares(here);
  async function attempt(cell: Cell): Promise<readonly number[] | undefined> {
    const residuals = await residualsAt(cell);
    if (sumOfSquares(residuals) < least) [best, least] = [cell, sumOfSquares(residuals)];
    return residuals;
  }

  const slopes: number[][] = [];
  for (const [axis, [first, last]] of box.entries()) {
    const at = centre[axis]!;
    if (!ordered[axis]) for (let index = first; index <= last; index++) await attempt(moved(centre, axis, index));
    const below = at > first ? await attempt(moved(centre, axis, at - 1)) : undefined;
    const above = at < last ? await attempt(moved(centre, axis, at + 1)) : undefined;
    slopes.push(here.map((_, n) => ((above ?? here)[n]! - (below ?? here)[n]!) / (above && below ? 2 : 1)));
  }
  const predicted = (cell: Cell): number =>
    sumOfSquares(
      here.map((residual, n) =>
        slopes.reduce((sum, by, axis) => sum + by[n]! * (cell[axis]! - centre[axis]!), residual),
      ),
    );

  const widest = Math.max(...box.map(([first, last]) => last - first));
  for (let radius = widest; radius >= 1; radius = Math.floor(radius / 2)) {
    const region = box.map(([first, last], axis) => {
      const reach = ordered[axis] ? radius : 0;
      return [Math.max(first, centre[axis]! - reach), Math.min(last, centre[axis]! + reach)] as const;
    });
    const [likeliest] = cellsIn(region, CANDIDATES)
      .filter((cell) => !isTried(cell))
      .map((cell) => ({ cell, loss: predicted(cell) }))
      .sort((a, b) => a.loss - b.loss);
    if (likeliest) await attempt(likeliest.cell);
    if (least < sumOfSquares(here) / 4) break;
  }
  return best;
}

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
