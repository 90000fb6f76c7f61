import { type Dungeon, dungeon, fitPlaces, parseMap } from 'rollstep/dungeon';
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

const bossOf = ({ boss }: Config): NonNullable<Config['boss']> => boss ?? dungeon.config.boss!;

/** A config's places, by their labels. */
export function placesOf(config: Config): Places {
  return { Start: config.player.start, Exit: config.exit, Boss: bossOf(config).start };
}

/** A game with these settings on the map in play, or why there can be none. */
export function applySettings(config: Config, settings: Settings, mapName: string | undefined): Intent {
  return configured(withSettings(config, settings), mapName, ['This is a new game with your settings.'], 'Not applied');
}

/** A game on a map, with each place moved if it does not fit. */
export function playOnMap(
  config: Config,
  settings: Settings,
  { map, name, warnings }: { map: Config['map']; name?: string; warnings: readonly string[] },
): Intent {
  const wanted = withSettings(config, settings);
  const { overrides, notes } = fitPlaces({ map }, wanted);
  const fitted = {
    ...wanted,
    ...overrides,
    player: { ...wanted.player, ...overrides.player },
    boss: wanted.boss && { ...wanted.boss, ...overrides.boss },
  };
  const playing = [`Playing on ${name ?? 'the built-in map'}`, ...warnings].join('; ');
  return configured(fitted, name, [`${playing}.`, ...notes.map(inPageWords)], `${name} was not opened`);
}

/** The same for a file's text. One that is refused leaves nothing behind. */
export function openMap(config: Config, settings: Settings, text: string, name: string): Intent {
  const parsed = parseMap(text);
  if (parsed.ok) return playOnMap(config, settings, { ...parsed, name });
  const message = `${name} was not opened: ${parsed.error.message}.`;
  return { type: 'tell', notice: { message, isProblem: true, isForMap: true, excerpt: excerptOf(text, parsed.error) } };
}

function withSettings(config: Config, { places, strategy }: Settings): Config {
  const boss = strategy === 'none' ? null : { ...bossOf(config), start: places.Boss, strategy };
  return { ...config, exit: places.Exit, player: { ...config.player, start: places.Start }, boss };
}

function configured(
  overrides: Parameters<typeof dungeon.configure>[0],
  mapName: string | undefined,
  said: readonly string[],
  refused: string,
): Intent {
  try {
    return { type: 'configure', game: dungeon.configure(overrides), mapName, message: said.join(' ') };
  } catch (error) {
    const message = `${refused}: ${inPageWords((error as Error).message)}`;
    return { type: 'tell', notice: { message, isProblem: true, isForMap: true } };
  }
}
