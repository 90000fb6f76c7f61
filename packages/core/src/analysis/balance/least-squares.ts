// Nonlinear least squares on a grid, by a multi-start trust-region search in the style of the Gauss-Newton method. The
// search fits a linear model of the residuals to a cell's neighbours, and tries the cells that the model predicts are
// best, in a shrinking region. It assumes that residuals change smoothly along ordered axes, and it may find only a
// local minimum.

/** A least-squares problem on a grid, as `searchGrid` sees it. */
export interface Problem {
  readonly box: Box;
  /** For each axis, whether neighbouring cells have similar values. Sorted numbers do, and names do not. */
  readonly ordered: readonly boolean[];
  /**
   * Returns a cell's residuals, or `undefined` if it cannot be measured. Results are cached, so asking again is free.
   */
  readonly residualsAt: (cell: Cell) => Promise<readonly number[] | undefined>;
  readonly isTried: (cell: Cell) => boolean;
  readonly isOver: () => boolean;
}

/**
 * The most cells of a region that the linear model ranks. Ranking a cell costs almost nothing compared with measuring
 * it.
 */
const MAX_CANDIDATES = 2000;

const sumOfSquares = (residuals: readonly number[] | undefined): number =>
  residuals?.reduce((sum, residual) => sum + residual ** 2, 0) ?? Infinity;

/**
 * Tries `starts` evenly spread cells and two corners, then descends from each, best first, until `problem.isOver()`.
 */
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

/** Returns a cell with a lower loss than `centre`, if one is found among its neighbours or by the linear model. */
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
    if (!ordered[axis]) for (let index = first; index <= last; index++) await attempt(withIndex(centre, axis, index));
    const below = at > first ? await attempt(withIndex(centre, axis, at - 1)) : undefined;
    const above = at < last ? await attempt(withIndex(centre, axis, at + 1)) : undefined;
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
    const [mostPromising] = cellsIn(region, MAX_CANDIDATES)
      .filter((cell) => !isTried(cell))
      .map((cell) => ({ cell, loss: predicted(cell) }))
      .sort((a, b) => a.loss - b.loss);
    if (mostPromising) await attempt(mostPromising.cell);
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

/**
 * Lists every cell of a box that has at most `limit` cells. For a larger box, it lists `limit` evenly spread cells,
 * which may include repeats.
 */
export function cellsIn(box: Box, limit: number): Cell[] {
  if (sizeOf(box) <= limit) {
    return box.reduce<Cell[]>(
      (cells, [first, last]) =>
        cells.flatMap((cell) => Array.from({ length: last - first + 1 }, (_, index) => [...cell, first + index])),
      [[]],
    );
  }
  // This is Roberts's low-discrepancy sequence (2018), whose strides are powers of the root of x ^ (axes + 1) = x + 1.
  let root = 2;
  for (let round = 0; round < 30; round++) root = (1 + root) ** (1 / (box.length + 1));
  return Array.from({ length: limit }, (_, n) =>
    box.map(([first, last], axis) => first + Math.floor(((0.5 + n / root ** (axis + 1)) % 1) * (last - first + 1))),
  );
}

/** Returns a copy of a cell with its index along one axis replaced. */
function withIndex(cell: Cell, axis: number, index: number): Cell {
  return cell.map((old, at) => (at === axis ? index : old));
}
