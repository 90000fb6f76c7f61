// The flags that configure a game (`--config`, `--map` and `--set`), and the declaration shared by the commands that
// take a game.
import type { Command } from 'commander';
import type { Game, Overrides } from 'rollstep';
import type { Dungeon } from 'rollstep/dungeon';
import { jsonOrText, largeConfigFault, readPath, valueAt, withOverride } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { note } from '../output/terminal.js';
import { readText, refuseOtherKind } from './files.js';
import { type GameModule, loadGame } from './game-module.js';
import { readJson } from './json-file.js';
import { assignment, each } from './values.js';

export interface SettingFlags {
  readonly config?: string;
  readonly map?: string;
  readonly set?: readonly [path: string, value: string][];
}

export function addSettingFlags(command: Command): Command {
  return command
    .option('--config <file>', 'a JSON file of settings')
    .option('--map <file>', 'a map file, as text or CSV, for the setting "map"')
    .option('--set <path=value>', 'one setting, such as player.health=20; may be repeated', each(assignment));
}

/** Adds a subcommand that takes a game and the flags for its settings. */
export function gameCommand(
  program: Command,
  name: string,
  summary: string,
  examples: readonly string[],
  argument = '<game>',
): Command {
  const command = program
    .command(name)
    .description(summary)
    .argument(argument, 'dragon, dungeon, duel, or the path of a module');
  return addSettingFlags(withExamples(command, examples));
}

export function withExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((example) => `  rollstep ${command.name()} ${example}`).join('\n')}`,
  );
}

export async function loadConfigured(name: string, flags: SettingFlags): Promise<GameModule> {
  const module = await loadGame(name);
  return { ...module, game: await applySettings(module.game, flags) };
}

/**
 * Returns a function that applies the setting flags to a game. It caches each game, so that a command that goes through
 * many logs reads the setting files only once.
 */
export function configurer(flags: SettingFlags): (game: Game) => Promise<Game> {
  const games = new Map<Game, Promise<Game>>();
  return (game) => {
    if (!games.has(game)) games.set(game, applySettings(game, flags));
    return games.get(game)!;
  };
}

/**
 * Applies `--config`, then `--map`, then each `--set`. The result is validated only once, at the end, because a new map
 * may need a new exit.
 */
async function applySettings(game: Game, { config, map, set = [] }: SettingFlags): Promise<Game> {
  let overrides = config === undefined ? {} : await readJson(config, 'a file of settings');
  if (!isObject(overrides) || Array.isArray(overrides))
    throw new UsageError(`${config}: expected a JSON object of settings.`);
  if (map !== undefined) overrides = { ...overrides, map: await readMap(map) };
  for (const [path, text] of set) overrides = withSetting(overrides, game.config, readPath(path), text);
  if (map !== undefined) overrides = await fitToMap(game, overrides, map);
  const fault = config !== undefined && largeConfigFault(game, overrides);
  if (fault) throw new UsageError(`${config}: ${fault}`);
  return game.configure(overrides);
}

function withSetting(overrides: unknown, config: unknown, path: string[], text: string): unknown {
  const value = jsonOrText(text);
  // A setting whose default is a string stays a string, even if the typed value is all digits.
  const isString = typeof value === 'number' && typeof valueAt(config, path) === 'string';
  return withOverride(overrides, config, path, isString ? text : value);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Reads the cells of a `--map` file. */
async function readMap(path: string): Promise<(0 | 1)[][]> {
  const { parseMap } = await import('rollstep/dungeon');
  const text = await readText(path);
  refuseOtherKind(path, text, 'a map');
  const parsed = parseMap(text);
  if (!parsed.ok) throw new UsageError(`${path}: ${parsed.error.message}.`);
  for (const warning of parsed.warnings) note(`${path}: ${warning}.`);
  return parsed.map;
}

/**
 * Moves the dungeon's default positions onto the map that was read from `path`. The settings of any other game are
 * returned unchanged.
 */
async function fitToMap(game: Game, settings: unknown, path: string): Promise<unknown> {
  const { dungeon, fitPlaces } = await import('rollstep/dungeon');
  if (game !== (dungeon as Game)) return settings;
  const { overrides, notes } = fitPlaces(settings as Overrides<Dungeon['config']>);
  for (const choice of notes) note(`${path}: ${choice}`);
  return overrides;
}
