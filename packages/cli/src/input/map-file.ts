import type { Game, Overrides } from 'rollstep';
import { type Dungeon, dungeon, fitPlaces, parseMap } from 'rollstep/dungeon';
import { note } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';
import { readText } from './files.js';

/** The cells of a `--map` file. */
export async function readMap(path: string): Promise<(0 | 1)[][]> {
  const parsed = parseMap(await readText(path));
  if (!parsed.ok) throw new UsageError(`${path}: ${parsed.error.message}.`);
  for (const warning of parsed.warnings) note(`${path}: ${warning}.`);
  return parsed.map;
}

/** The settings, with the dungeon's default places moved onto the map from `path`. Any other game has no such places. */
export function fitToMap(game: Game, settings: unknown, path: string): unknown {
  if (game !== (dungeon as Game)) return settings;
  const { overrides, notes } = fitPlaces(settings as Overrides<Dungeon['config']>);
  for (const choice of notes) note(`${path}: ${choice}`);
  return overrides;
}
