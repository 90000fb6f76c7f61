import * as z from 'zod/mini';
import type { Overrides } from '../../index.js';
import { cellOf, type Grid, isOpen, openDirections, type Place, samePlace, toward } from './grid.js';
import { distancesTo } from './routes.js';
import { dungeon } from './rules.js';
import { type Config, grid, layoutFaults, showPlace } from './schemas.js';

const partOfPlace = z.optional(z.strictObject({ row: z.optional(z.int()), col: z.optional(z.int()) }));
const walker = z.object({ start: partOfPlace });
const layout = z.object({ map: grid, exit: partOfPlace, player: z.optional(walker), boss: z.nullish(walker) });

/**
 * `overrides`, with a place that fits their `map` for each default place (start, exit, boss) that does not, and a
 * sentence for each choice. `base` holds the defaults. What the overrides set is never changed, so `configure` may still refuse it.
 */
export function fitPlaces(
  overrides: Overrides<Config>,
  base: Config = dungeon.config,
): { readonly overrides: Overrides<Config>; readonly notes: readonly string[] } {
  const unchanged = { overrides, notes: [] };
  const given = layout.safeParse(overrides).data;
  if (!given || given.map.some((row) => row.length !== given.map[0]!.length)) return unchanged;

  const { map } = given;
  const start = wanted(base.player.start, given.player?.start);
  const exit = wanted(base.exit, given.exit);
  const hasBoss = (given.boss === undefined ? base.boss : given.boss) !== null;
  const boss = hasBoss ? wanted((base.boss ?? dungeon.config.boss!).start, given.boss?.start) : null;
  const asItStands = { map, exit: exit.at, player: { start: start.at }, boss: boss && { start: boss.at } };
  if (layoutFaults(asItStands).length === 0) return unchanged;

  const [player, goal, lair] = choosePlaces(map, start, exit, boss);
  const fitted = { ...overrides };
  const notes: string[] = [];

  function moves(setting: string, from: Place, to: Place): boolean {
    if (samePlace(from, to)) return false;
    const taken = [player, goal, lair].some((place) => place && samePlace(place, from));
    notes.push(
      `The default ${setting} (${showPlace(from)}) ${misfit(map, from, taken)}, so it is at ${showPlace(to)}.`,
    );
    return true;
  }

  if (moves('player.start', start.at, player)) fitted.player = { ...overrides.player, start: player };
  if (moves('exit', exit.at, goal)) fitted.exit = goal;
  if (boss && lair && moves('boss.start', boss.at, lair)) fitted.boss = { ...overrides.boss, start: lair };
  return { overrides: fitted, notes };
}

function wanted(byDefault: Place, given: Wanted['given'] = {}): Wanted {
  return { at: { row: given.row ?? byDefault.row, col: given.col ?? byDefault.col }, given };
}

function misfit(map: Grid, place: Place, taken: boolean): string {
  if (map[place.row]?.[place.col] === undefined) return 'is off the map';
  if (!isOpen(map, place)) return 'is in a wall';
  return taken ? 'is taken' : 'is walled off';
}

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

/** The connected groups of two or more open cells. Each starts with its first cell in reading order. */
export function regionsOf(map: Grid): Place[][] {
  const seen = new Uint8Array(map.length * map[0]!.length);
  const regions: Place[][] = [];

  function reach(region: Place[], place: Place): void {
    if (seen[cellOf(map, place)]) return;
    seen[cellOf(map, place)] = 1;
    region.push(place);
  }

  for (const [row, cells] of map.entries()) {
    for (const col of cells.keys()) {
      const region: Place[] = [];
      if (isOpen(map, { row, col })) reach(region, { row, col });
      for (const from of region) {
        for (const direction of openDirections(map, from)) reach(region, toward(from, direction));
      }
      if (region.length > 1) regions.push(region);
    }
  }
  return regions;
}
