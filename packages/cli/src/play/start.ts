// Prepares `rollstep play`: starts or resumes the match, seats the bots, and arranges for `--save` to be written when
// play stops.
import { randomInt } from 'node:crypto';
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Game, Policy } from 'rollstep';
import { type LogError, type Match, replay, startMatch } from 'rollstep/replay';
import { messageOf, UsageError } from '../failure.js';
import { builtInGames, type GameModule, isBuiltIn, loadGame } from '../input/game-module.js';
import { fail, glanceAtHeader, reportLogError } from '../input/logs.js';
import { loadPolicy, namesStrategyFile, type SearchFlags } from '../input/policy.js';
import { loadConfigured, type SettingFlags } from '../input/settings.js';
import { type FromFile, matchFrom, readFrom, savedMatch } from '../input/start-state.js';
import { rngOf, type SeedFlags } from '../input/values.js';
import { count } from '../output/figures.js';
import { writeSave } from '../output/save-file.js';
import { note } from '../output/terminal.js';
import { continueLog, createLog, type LogFile, readLog } from './log-file.js';

export interface StartFlags extends SettingFlags, SeedFlags {
  readonly from?: string;
  readonly log?: string;
  readonly compact?: boolean;
}

/** A match that is ready to play. The caller opens its log last, so that a bad flag leaves no file behind. */
export interface Start {
  readonly module: GameModule;
  readonly match: Match;
  openLog(): LogFile | undefined;
}

/** Starts a new match from the game's setup, from a state or from a save. */
export async function startNewMatch(name: string | undefined, flags: StartFlags): Promise<Start> {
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

/**
 * Returns the id of the game that a save names, which must be built in, because a save must never cause a user's module
 * to be loaded.
 */
function builtInGameOf(from: FromFile | undefined): string {
  if (!from?.isSave) throw new UsageError('Name a game, such as: rollstep play dragon');
  const { game } = from.json as { game?: unknown };
  if (typeof game === 'string' && isBuiltIn(game)) return game;
  throw new UsageError(
    `${from.path} is a save of no built-in game. Name its module: rollstep play GAME --from ${from.path}`,
  );
}

/** Resumes the match in a log. If the log is refused, it reports the error and returns undefined. */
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

/** The flags that seat bots. `from` is among them because some bots cannot start in the middle of a game. */
export interface BotFlags extends SearchFlags {
  readonly bot?: readonly [seat: string, policy: string][];
  readonly from?: string;
}

/** Loads the policy for each seat that `--bot` names. */
export async function seatBots(module: GameModule, game: Game, flags: BotFlags): Promise<Map<number, Policy>> {
  const bots = new Map<number, Policy>();
  for (const [seat, name] of flags.bot ?? []) {
    if (!/^\d+$/.test(seat) || Number(seat) >= game.seats)
      throw new UsageError(`--bot: ${game.id} has seats 0 to ${game.seats - 1}; got "${seat}".`);
    if (flags.from !== undefined && (await needsHistory(module, name)))
      throw new UsageError(
        `--bot: ${name} needs its seat's history back to the setup, which ${flags.from} does not hold. Keep a --log, and go on with --resume LOG.`,
      );
    bots.set(Number(seat), (await loadPolicy(module, name, flags))(game));
  }
  return bots;
}

/** Whether a policy needs everything that its seat has seen since the setup, as equilibria and strategy files do. */
async function needsHistory(module: GameModule, name: string): Promise<boolean> {
  const isEquilibrium = name === 'best' && module.game.hidden && !Object.hasOwn(module.policies, name);
  return isEquilibrium || namesStrategyFile(module, name);
}

/** Keeps track of the latest match, so that it can be saved once when play stops. */
interface Saver {
  readonly update: (match: Match) => Promise<void>;
  readonly save: () => void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Creates a saver, which writes the file when `save` is called, or earlier if the process exits or is ended by a
 * signal.
 */
export function saveOnStop(path: string, start: Match): Saver {
  let latest = start;
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);

  function save(): void {
    try {
      writeSave(path, latest);
      note(`Saved to ${path}.`);
    } catch (thrown) {
      fail(2, messageOf(thrown));
    }
    process.off('exit', save);
    for (const signal of SIGNALS) process.off(signal, exit);
  }

  process.on('exit', save);
  for (const signal of SIGNALS) process.on(signal, exit);
  return {
    save,
    update(match) {
      latest = match;
      // Node handles signals only between turns of the event loop, and a game played only by bots would otherwise never
      // yield.
      return setImmediate();
    },
  };
}
