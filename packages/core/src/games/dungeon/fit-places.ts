import * as z from 'zod/mini';
import type { Overrides } from '../../index.js';
import { choosePlaces, type Wanted } from './choose-places.js';
import { type Grid, isOpen, type Place, samePlace } from './grid.js';
import { layoutFaults, showPlace } from './layout.js';
import { dungeon } from './rules.js';
import { type Config, grid } from './schemas.js';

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
