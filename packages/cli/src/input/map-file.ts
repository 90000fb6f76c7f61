import type { Game, Overrides } from 'rollstep';
import type { Dungeon } from 'rollstep/dungeon';
import { note } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';
import { refuseOtherKind } from './file-kind.js';
import { readText } from './files.js';

/** The cells of a `--map` file. */
export async function readMap(path: string): Promise<(0 | 1)[][]> {
  const { parseMap } = await import('rollstep/dungeon');
  const text = await readText(path);
  refuseOtherKind(path, text, 'a map');
  const parsed = parseMap(text);
  if (!parsed.ok) throw new UsageError(`${path}: ${parsed.error.message}.`);
  for (const warning of parsed.warnings) note(`${path}: ${warning}.`);
  return parsed.map;
}

/** The settings, with the dungeon's default places moved onto the map from `path`. Any other game has no such places. */
export async function fitToMap(game: Game, settings: unknown, path: string): Promise<unknown> {
  const { dungeon, fitPlaces } = await import('rollstep/dungeon');
  if (game !== (dungeon as Game)) return settings;
  const { overrides, notes } = fitPlaces(settings as Overrides<Dungeon['config']>);
  for (const choice of notes) note(`${path}: ${choice}`);
  return overrides;
}
