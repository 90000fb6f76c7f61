import type { Game, GameTypes, TypesOf } from '../engine/game.js';
import { aBoolean, orNone } from '../engine/options.js';
import { restoreConfig } from '../engine/stored-config.js';
import { messageOf } from '../error.js';
import { equal } from '../json/compare.js';
import { checkValues } from './json-lines.js';
import { lineFailure } from './log-error.js';
import { openLog } from './open-log.js';
import { playLog, type Replayed } from './play-log.js';
import { readOptions } from './read-options.js';

export type { Replayed };

/** How strictly `replay` matches a log to its rules. */
export interface ReplayOptions {
  /** Only if the log's version of the rules is not among those given: try it under the newest that is. */
  readonly anyVersion?: boolean | undefined;
}

const OPTIONS = { anyVersion: orNone(aBoolean) };

/** Plays a log again with the log's own config, and stops at the first step that differs. */
export function replay<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options?: ReplayOptions,
): Replayed<T>;
/** The same for versions whose types differ: the match is of any one of them. */
export function replay<G extends Game | GameTypes>(
  games: (G & Game) | readonly (G & Game)[],
  text: string,
  options?: ReplayOptions,
): Replayed<TypesOf<G>>;
/** The first form again, because `bind`, `Parameters` and `ReturnType` see only the last. */
export function replay<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options?: ReplayOptions,
): Replayed<T>;
export function replay(games: Game | readonly Game[], text: string, options?: ReplayOptions): Replayed {
  const { anyVersion } = readOptions('replay', options, arguments[3], OPTIONS);
  const log = openLog(games, text, anyVersion ?? false);
  if (!log.ok) return log;
  const { config, settings, line } = log.header;
  if (equal(log.game.config, config)) return playLog(log);
  const oversized = checkValues('config', config, line) ?? checkValues('config', settings, line);
  if (oversized) return oversized;

  let game: Game;
  try {
    game = restoreConfig(log.game, log.header);
  } catch (thrown) {
    return lineFailure('invalid-config', line, messageOf(thrown));
  }
  return playLog({ ...log, game });
}
