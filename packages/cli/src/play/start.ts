import { randomInt } from 'node:crypto';
import { type LogError, type Match, replay, startMatch } from 'rollstep/replay';
import { type FromFile, matchFrom, readFrom, savedMatch } from '../input/from-file.js';
import { builtInGames, type GameModule, isBuiltIn, loadGame } from '../input/game-module.js';
import { glanceAtHeader } from '../input/log-header.js';
import { reportLogError } from '../input/logs.js';
import { rngOf, type SeedFlags } from '../input/seed.js';
import { loadConfigured, type SettingFlags } from '../input/settings.js';
import { count } from '../output/figures.js';
import { note } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';
import { continueLog, createLog, type LogFile, readLog } from './log-file.js';

export interface StartFlags extends SettingFlags, SeedFlags {
  readonly from?: string;
  readonly log?: string;
  readonly compact?: boolean;
}

/** A match to play. Its log is opened last, so that a bad flag leaves no file behind. */
export interface Start {
  readonly module: GameModule;
  readonly match: Match;
  openLog(): LogFile | undefined;
}

/** A new match: from the game's setup, from a state or from a save. */
export async function begin(name: string | undefined, flags: StartFlags): Promise<Start> {
  if (flags.from === '-') throw new UsageError('--from needs a file, since stdin has the moves.');
  const from = flags.from === undefined ? undefined : await readFrom(flags.from, flags);
  const module = await loadConfigured(name ?? builtInGameOf(from), flags);
  const { game } = module;
  const seed = randomInt(1e9);
  const rng = rngOf(flags, seed);
  const match = !from ? startMatch(game, rng) : from.isSave ? savedMatch(game, from) : matchFrom(game, rng, from);
  if (flags.seed === undefined && !from?.isSave) note(`Seed: ${seed}`);
  return {
    module,
    match,
    openLog: () => (flags.log === undefined ? undefined : createLog(flags.log, match, flags.compact ?? false)),
  };
}

/** The game that a save names, if it is built in. A file never causes code to be loaded. */
function builtInGameOf(from: FromFile | undefined): string {
  if (!from?.isSave) throw new UsageError('Name a game, such as: rollstep play dragon');
  const { game } = from.json as { game?: unknown };
  if (typeof game === 'string' && isBuiltIn(game)) return game;
  throw new UsageError(
    `${from.path} is a save of no built-in game. Name its module: rollstep play GAME --from ${from.path}`,
  );
}

/** The match in a log, or nothing if the log is refused, which is reported. */
export async function resume(name: string | undefined, path: string, flags: StartFlags): Promise<Start | undefined> {
  const modules = name === undefined ? await builtInGames() : [await loadGame(name)];
  const saved = await readLog(path);
  const replayed = replay(
    modules.map(({ game }) => game),
    saved.text,
  );
  const { match } = replayed;
  const error = replayed.ok ? undefined : replayed.error;
  if (!match || (error && error.code !== 'cut-short')) {
    const hints: Partial<Record<LogError['code'], string>> = {
      'other-game': `. Name its module: rollstep play GAME --resume ${path}`,
      'other-version': `, to make a save: rollstep replay ${path} --game OLD --save FILE. Then go on with rollstep play ${name ?? 'GAME'} --from FILE`,
    };
    reportLogError(path, saved.text, error!, hints[error!.code]);
    return undefined;
  }

  note(`${path}: ${error ? `${error.message}, which is dropped. ` : ''}Going on after ${count(match.length, 'step')}.`);
  const compact = flags.compact ?? 'hash' in (glanceAtHeader(saved.text) ?? {});
  return {
    module: modules.find(({ game }) => game.id === match.game.id)!,
    match,
    openLog: () =>
      flags.log === undefined || flags.log === path
        ? continueLog(saved, !replayed.ok, compact)
        : createLog(flags.log, match, compact),
  };
}
