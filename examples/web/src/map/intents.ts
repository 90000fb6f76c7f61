import { type Dungeon, dungeon, fitPlaces, parseMap } from 'rollstep/dungeon';
import { canonical } from 'rollstep/internal';
import { excerptOf } from '../files.js';
import type { Intent } from '../state/update.js';
import { inPageWords } from './page-words.js';

export type Config = Dungeon['config'];
export type Places = Readonly<Record<'Start' | 'Exit' | 'Boss', Config['exit']>>;

/** What the form holds. */
export interface Settings {
  readonly places: Places;
  readonly strategy: NonNullable<Config['boss']>['strategy'] | 'none';
}

/** A map as it was read, with the name of its file if it has one. */
interface NamedMap {
  readonly map: Config['map'];
  readonly name?: string;
  readonly warnings: readonly string[];
}

const DEFAULTS = placesOf(dungeon.config);

/** A config's places, by their labels. */
export function placesOf({ player, exit, boss }: Config): Places {
  return { Start: player.start, Exit: exit, Boss: (boss ?? dungeon.config.boss!).start };
}

/** A game with these settings on the map in play, or why there can be none. */
export function applySettings(map: Config['map'], settings: Settings, mapName: string | undefined): Intent {
  return configured({ ...configOf(settings), map }, mapName, 'This is a new game with your settings.', 'Not applied');
}

/** A game on the built-in map, with its own places. */
export function builtInMap({ strategy }: Settings): Intent {
  return playOn({ map: dungeon.config.map, warnings: [] }, { places: DEFAULTS, strategy });
}

/** A game on the map in a file's text, in place of the map `before`. One that is refused leaves nothing behind. */
export function openMap(before: Config['map'], settings: Settings, text: string, name: string): Intent {
  const parsed = parseMap(text);
  if (!parsed.ok) return refusal(`${name} was not opened: ${parsed.error.message}.`, excerptOf(text, parsed.error));

  // A place that was only fitted to the map before is no wish of the visitor's.
  const unasked = placesOf(fitted(before, configOf({ ...settings, places: DEFAULTS })).config);
  const wish = (label: keyof Places): Config['exit'] =>
    canonical(settings.places[label]) === canonical(unasked[label]) ? DEFAULTS[label] : settings.places[label];
  return playOn(
    { ...parsed, name },
    { ...settings, places: { Start: wish('Start'), Exit: wish('Exit'), Boss: wish('Boss') } },
  );
}

function playOn({ map, name, warnings }: NamedMap, settings: Settings): Intent {
  const { config, notes } = fitted(map, configOf(settings));
  const playing = [`Playing on ${name ?? 'the built-in map'}`, ...warnings].join('; ');
  return configured(config, name, [`${playing}.`, ...notes.map(inPageWords)].join(' '), `${name} was not opened`);
}

/** The config on that map, with each place moved if it does not fit. */
function fitted(map: Config['map'], wanted: Config): { config: Config; notes: readonly string[] } {
  const { overrides, notes } = fitPlaces({ map }, wanted);
  const moved = overrides as Partial<Config>;
  const boss = wanted.boss && { ...wanted.boss, ...moved.boss };
  return { config: { ...wanted, ...moved, player: { ...wanted.player, ...moved.player }, boss }, notes };
}

function configOf({ places, strategy }: Settings): Config {
  const { config } = dungeon;
  const boss = strategy === 'none' ? null : { ...config.boss!, start: places.Boss, strategy };
  return { ...config, exit: places.Exit, player: { ...config.player, start: places.Start }, boss };
}

function configured(config: Config, mapName: string | undefined, message: string, refused: string): Intent {
  try {
    return { type: 'configure', game: dungeon.configure(config), mapName, message };
  } catch (error) {
    return refusal(`${refused}: ${inPageWords((error as Error).message)}`);
  }
}

function refusal(message: string, excerpt?: string): Intent {
  return { type: 'tell', notice: { message, excerpt, isProblem: true, isForMap: true } };
}
