import { cellOf, type Grid, type Place, samePlace } from './grid.js';
import { regionsOf } from './regions.js';
import { distancesTo } from './routes.js';

/** A place that has to be found. */
export interface Wanted {
  /** Where it stays, if it can. */
  readonly at: Place;
  /** The coordinates that the user gave, which never change. */
  readonly given: { readonly row?: number | undefined; readonly col?: number | undefined };
}

const allows = ({ given }: Wanted, { row, col }: Place): boolean =>
  (given.row ?? row) === row && (given.col ?? col) === col;

const leavesRoom = (cell: Place, others: Place[]): boolean => others.length !== 1 || !samePlace(cell, others[0]!);

/** Those that pass the test, or all of them if none does. */
function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}

function greatest<Item>(items: Item[], measure: (item: Item) => number): Item | undefined {
  return items.length > 0 ? items.reduce((best, item) => (measure(item) > measure(best) ? item : best)) : undefined;
}

/** Places in one region of the map, far apart where they have to move. One that has nowhere to go stays where it is. */
export function choosePlaces(
  map: Grid,
  start: Wanted,
  exit: Wanted,
  boss: Wanted | null,
): [Place, Place, Place | null] {
  const regions = regionsOf(map);
  const anyLairs = boss ? regions.flat().filter((cell) => allows(boss, cell)) : [];
  const region = chooseRegion(regions, [
    (cell) => allows(start, cell) && leavesRoom(cell, anyLairs),
    (cell) => allows(exit, cell),
    (cell) => !boss || allows(boss, cell),
  ]);
  const cellsFor = (wanted: Wanted | null): Place[] => (wanted ? region.filter((cell) => allows(wanted, cell)) : []);
  const [starts, exits, lairs] = [cellsFor(start), cellsFor(exit), cellsFor(boss)];

  /** Where it is now if that is among the cells, or else the cell whose nearest of `others` is farthest. */
  function choose({ at }: Wanted, cells: Place[], others: Place[]): Place {
    if (cells.some((cell) => samePlace(cell, at))) return at;
    const tables = others
      .filter((other) => region.some((cell) => samePlace(cell, other)))
      .map((other) => distancesTo(map, other));
    return greatest(cells, (cell) => Math.min(...tables.map((table) => table[cellOf(map, cell)]!))) ?? at;
  }

  const freeStarts = [exits, lairs].reduce(
    (cells, others) => preferring(cells, (cell) => leavesRoom(cell, others)),
    starts,
  );
  const player = choose(start, freeStarts, [exit.at]);
  const apart = (cells: Place[]): Place[] => preferring(cells, (cell) => !samePlace(cell, player));
  const goal = choose(
    exit,
    preferring(apart(exits), (cell) => leavesRoom(cell, lairs)),
    [player],
  );
  if (!boss) return [player, goal, null];

  // A boss whose row or column was given may have room only in another region.
  const hasRoom = lairs.some((cell) => !samePlace(cell, player));
  const freeLairs = preferring(apart(hasRoom ? lairs : anyLairs), (cell) => !samePlace(cell, goal));
  return [player, goal, choose(boss, freeLairs, [player, goal])];
}

/** The largest region that has a cell for each need, as far as one does. Of equals, the first. */
function chooseRegion(all: Place[][], needs: ((cell: Place) => boolean)[]): Place[] {
  const agreeing = needs.reduce((regions, need) => preferring(regions, (region) => region.some(need)), all);
  return greatest(agreeing, (region) => region.length) ?? [];
}
