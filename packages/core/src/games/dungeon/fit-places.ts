// The dungeon's default start, exit and boss positions suit the built-in map. `fitPlaces` moves those that do not suit
// a user's own map, so that any playable map works without further settings.

import * as z from 'zod/mini';
import type { Overrides } from '../../index.js';
import { cellOf, type Grid, isOpen, openDirections, type Place, samePlace, toward } from './grid.js';
import { layoutFaults, showPlace } from './layout.js';
import { distancesTo } from './routes.js';
import { dungeon } from './rules.js';
import { type Config, grid } from './schemas.js';

const partialPlace = z.optional(z.strictObject({ row: z.optional(z.int()), col: z.optional(z.int()) }));
const walker = z.object({ start: partialPlace });
const layout = z.object({ map: grid, exit: partialPlace, player: z.optional(walker), boss: z.nullish(walker) });

/**
 * Moves each default place (the player's start, the exit and the boss's start) that does not fit the `map` in
 * `overrides`. It returns the completed overrides, and a sentence that explains each move. `base` holds the defaults.
 * Values that the overrides set are never changed, so `configure` may still refuse them.
 *
 * @example
 * ```ts
 * import { dungeon, fitPlaces } from 'rollstep/dungeon';
 *
 * const { overrides } = fitPlaces({ map: [[0, 0, 0, 0]], boss: null });
 * console.log(dungeon.configure(overrides).config.exit.col); // 3
 * ```
 */
export function fitPlaces(
  overrides: Overrides<Config>,
  base: Config = dungeon.config,
): { readonly overrides: Overrides<Config>; readonly notes: readonly string[] } {
  const unchanged = { overrides, notes: [] };
  const given = layout.safeParse(overrides).data;
  if (!given || given.map.some((row) => row.length !== given.map[0]!.length)) return unchanged;

  const { map } = given;
  const start = request(base.player.start, given.player?.start);
  const exit = request(base.exit, given.exit);
  const hasBoss = (given.boss === undefined ? base.boss : given.boss) !== null;
  const boss = hasBoss ? request((base.boss ?? dungeon.config.boss!).start, given.boss?.start) : null;
  const requestedLayout = { map, exit: exit.at, player: { start: start.at }, boss: boss && { start: boss.at } };
  if (layoutFaults(requestedLayout).length === 0) return unchanged;

  const [player, goal, bossStart] = choosePlaces(map, start, exit, boss);
  const fitted = { ...overrides };
  const notes: string[] = [];

  function noteIfMoved(setting: string, from: Place, to: Place): boolean {
    if (samePlace(from, to)) return false;
    const taken = [player, goal, bossStart].some((place) => place && samePlace(place, from));
    notes.push(
      `The default ${setting} (${showPlace(from)}) ${whyMoved(map, from, taken)}, so it is at ${showPlace(to)}.`,
    );
    return true;
  }

  if (noteIfMoved('player.start', start.at, player)) fitted.player = { ...overrides.player, start: player };
  if (noteIfMoved('exit', exit.at, goal)) fitted.exit = goal;
  if (boss && bossStart && noteIfMoved('boss.start', boss.at, bossStart))
    fitted.boss = { ...overrides.boss, start: bossStart };
  return { overrides: fitted, notes };
}

function request(byDefault: Place, given: PlaceRequest['given'] = {}): PlaceRequest {
  return { at: { row: given.row ?? byDefault.row, col: given.col ?? byDefault.col }, given };
}

function whyMoved(map: Grid, place: Place, taken: boolean): string {
  if (map[place.row]?.[place.col] === undefined) return 'is off the map';
  if (!isOpen(map, place)) return 'is in a wall';
  return taken ? 'is taken' : 'is walled off';
}

/** What is asked of one place to be chosen: the player's start, the exit or the boss's start. */
export interface PlaceRequest {
  /** The current position, which is kept if it fits the map. */
  readonly at: Place;
  /** The coordinates that the user gave, which never change. */
  readonly given: { readonly row?: number | undefined; readonly col?: number | undefined };
}

const allows = ({ given }: PlaceRequest, { row, col }: Place): boolean =>
  (given.row ?? row) === row && (given.col ?? col) === col;

/** Whether taking `cell` still leaves a choice for another place, whose candidate cells are `others`. */
const leavesRoom = (cell: Place, others: Place[]): boolean => others.length !== 1 || !samePlace(cell, others[0]!);

/** Returns the items that pass the test, or all the items if none does. */
function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}

function maxBy<Item>(items: Item[], measure: (item: Item) => number): Item | undefined {
  return items.length > 0 ? items.reduce((best, item) => (measure(item) > measure(best) ? item : best)) : undefined;
}

/**
 * Chooses the player's start, the exit and the boss's start in one connected region of the map. Places that have to
 * move are put far apart. A place with no suitable cell stays where it is.
 */
function choosePlaces(
  map: Grid,
  start: PlaceRequest,
  exit: PlaceRequest,
  boss: PlaceRequest | null,
): [Place, Place, Place | null] {
  const regions = regionsOf(map);
  const bossCellsAnywhere = boss ? regions.flat().filter((cell) => allows(boss, cell)) : [];
  const region = chooseRegion(regions, [
    (cell) => allows(start, cell) && leavesRoom(cell, bossCellsAnywhere),
    (cell) => allows(exit, cell),
    (cell) => !boss || allows(boss, cell),
  ]);
  const cellsFor = (request: PlaceRequest | null): Place[] =>
    request ? region.filter((cell) => allows(request, cell)) : [];
  const [starts, exits, bossCells] = [cellsFor(start), cellsFor(exit), cellsFor(boss)];

  /**
   * Keeps the current position if it is among `cells`, and otherwise picks the cell farthest from the nearest of
   * `others`.
   */
  function choose({ at }: PlaceRequest, cells: Place[], others: Place[]): Place {
    if (cells.some((cell) => samePlace(cell, at))) return at;
    const tables = others
      .filter((other) => region.some((cell) => samePlace(cell, other)))
      .map((other) => distancesTo(map, other));
    return maxBy(cells, (cell) => Math.min(...tables.map((table) => table[cellOf(map, cell)]!))) ?? at;
  }

  const freeStarts = [exits, bossCells].reduce(
    (cells, others) => preferring(cells, (cell) => leavesRoom(cell, others)),
    starts,
  );
  const player = choose(start, freeStarts, [exit.at]);
  const apart = (cells: Place[]): Place[] => preferring(cells, (cell) => !samePlace(cell, player));
  const goal = choose(
    exit,
    preferring(apart(exits), (cell) => leavesRoom(cell, bossCells)),
    [player],
  );
  if (!boss) return [player, goal, null];

  // A boss whose row or column was given may have room only in another region.
  const hasRoom = bossCells.some((cell) => !samePlace(cell, player));
  const freeBossCells = preferring(apart(hasRoom ? bossCells : bossCellsAnywhere), (cell) => !samePlace(cell, goal));
  return [player, goal, choose(boss, freeBossCells, [player, goal])];
}

/**
 * Picks the largest region that has a cell for each need, skipping any need that no remaining region meets. A tie goes
 * to the first region.
 */
function chooseRegion(all: Place[][], needs: ((cell: Place) => boolean)[]): Place[] {
  const agreeing = needs.reduce((regions, need) => preferring(regions, (region) => region.some(need)), all);
  return maxBy(agreeing, (region) => region.length) ?? [];
}

/**
 * Finds the connected regions of two or more open cells, by flood fill. Each starts with its first cell in reading
 * order.
 */
function regionsOf(map: Grid): Place[][] {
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
