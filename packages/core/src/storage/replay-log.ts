// Replays a log: reads its header, picks the version of the game that it names, plays each action again, and compares
// every step with what the log recorded.

import { messageOf } from '../api/errors.js';
import { validateStartState } from '../game/admit-state.js';
import { originalIfDraft } from '../game/drafts.js';
import type { Game, GameTypes, TypesOf } from '../game/game.js';
import { type Rules, rulesOf } from '../game/rules.js';
import { validateMove } from '../game/step.js';
import { restoreConfig } from '../game/stored-config.js';
import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import { extend, type History, startHistory } from '../match/history.js';
import { type Match, matchOf } from '../match/match.js';
import { aBoolean, checkOptions, orNone } from '../validation/options.js';
import { firstIssueIfLarge } from '../validation/schema.js';
import { checkSize, checkValues, isBlank, type Line, linesOf, parseLine } from './json-lines.js';
import { type LogError, type LogFailure, lineFailure, stepFailure } from './log-error.js';
import { divergence, type Entry, entryFault, type Header, readHeader } from './log-format.js';

/** The result of a replay. After an error, `match` runs up to the last good step, and is absent if there is none. */
export type Replayed<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly match: Match<T> }
  | { readonly ok: false; readonly match?: Match<T>; readonly error: LogError };

/** How strictly `replay` matches a log to its rules. */
export interface ReplayOptions {
  /**
   * Replays the log under the newest version given if the log's own version of the rules is not among them. Defaults to
   * false, which refuses such a log.
   */
  readonly anyVersion?: boolean | undefined;
}

const OPTIONS = { anyVersion: orNone(aBoolean) };

/**
 * Rebuilds a match from its log, using the config and Rng that the log holds, and stops with an error at the first step
 * that differs from the log. `games` is one game, or a list in which the log's game and version are looked up.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, replay, startMatch, writeLog } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * const replayed = replay(dragon, writeLog(match));
 * console.log(replayed.ok, replayed.match.length); // true 1
 * ```
 */
export function replay<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options?: ReplayOptions,
): Replayed<T>;
/** This overload accepts versions of a game whose types differ. The match has the types of any one of them. */
export function replay<G extends Game | GameTypes>(
  games: (G & Game) | readonly (G & Game)[],
  text: string,
  options?: ReplayOptions,
): Replayed<TypesOf<G>>;
/** This overload repeats the first, because `bind`, `Parameters` and `ReturnType` see only the last overload. */
export function replay<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options?: ReplayOptions,
): Replayed<T>;
export function replay(games: Game | readonly Game[], text: string, options: ReplayOptions = {}): Replayed {
  const { anyVersion } = checkOptions('replay', options, OPTIONS, arguments[3]);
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

/** A log whose header has been read, and whose steps have not yet been played. */
export interface OpenLog<T extends GameTypes> {
  readonly ok: true;
  /** The game, out of those that the caller gave, whose id and version the header names. */
  readonly game: Game<T>;
  readonly header: Header;
  /** The lines after the header. */
  readonly lines: Iterable<Line>;
}

/** Reads a log's header, and finds the game and version that it names among the games given. */
export function openLog<T extends GameTypes>(
  given: Game<T> | readonly Game<T>[],
  text: string,
  anyVersion: boolean,
): OpenLog<T> | LogFailure {
  const games: readonly Game<T>[] = (Array.isArray(given) ? given : [given]).map(originalIfDraft);
  games.forEach(rulesOf);
  const oversized = checkSize(text);
  if (oversized) return oversized;

  const lines = linesOf(text);
  let first = lines.next().value;
  while (first && isBlank(first)) first = lines.next().value;
  const read = readHeader(first);
  if (!read.ok) return read;
  const { header } = read;

  const versions = games.filter(({ id }) => id === header.game).sort((a, b) => b.version - a.version);
  if (versions.length === 0) {
    const known = [...new Set(games.map(({ id }) => show(id)))].join(' or ');
    return lineFailure('other-game', header.line, `this is a log of the game ${show(header.game)}, not of ${known}`);
  }
  const game = versions.find(({ version }) => version === header.version) ?? (anyVersion ? versions[0] : undefined);
  if (game) return { ok: true, game, header, lines };
  const problem = `the log was played under version ${header.version} of ${versions[0]!.id}, and the rules given are version ${versions.map(({ version }) => version).join(' and ')}`;
  return lineFailure('other-version', header.line, `${problem}. Pass the rules of version ${header.version} as well`);
}

const STEP_KEYS = { 1: ['action'], 2: ['seat', 'action'] };

/** Plays the steps of an opened log, and compares each step with the entry that the log has for it. */
export function playLog<T extends GameTypes>({ game, header, lines }: OpenLog<T>): Replayed<T> {
  const started = playHeader(rulesOf(game), header);
  if ('error' in started) return started;

  let history = started;
  for (const line of lines) {
    if (isBlank(line)) continue;
    const next = playLine(history, line, STEP_KEYS[header.format]);
    if ('error' in next) return { ...next, match: matchOf(game, history) };
    history = next;
  }
  return { ok: true, match: matchOf(game, history) };
}

function playHeader(rules: Rules, { line, start, rng, origin }: Header): History | LogFailure {
  if (!origin) return runAndCompare(0, line, start, () => startHistory(rules, rng));
  const oversized = checkValues('state', origin.state, line);
  if (oversized) return oversized;
  const admitted = validateStartState(rules, origin.state);
  if (!admitted.ok) return lineFailure('invalid-log', line, `"from" is refused: ${admitted.problem}`);
  return runAndCompare(0, line, start, () => startHistory(rules, rng, { ...origin, state: admitted.value }));
}

function playLine(history: History, line: Line, keys: readonly string[]): History | LogFailure {
  const parsed = parseLine(line);
  if (!parsed.ok) return parsed;
  const { value } = parsed;
  if (!isRecord(value)) return lineFailure('invalid-log', line.number, `expected a step; got ${show(value)}`);
  const fault = entryFault(value, keys);
  if (fault) return lineFailure('invalid-log', line.number, fault);
  const { seat } = value;
  if (seat !== undefined && typeof seat !== 'number')
    return lineFailure('invalid-log', line.number, `"seat" must be a number; got ${show(seat)}`);
  const step = history.latest.step + 1;
  const refused = checkAction(history.rules, value.action, step, line.number);
  if (refused) return refused;

  return runAndCompare(step, line.number, value as Entry, () => {
    const admitted = validateMove(history.rules, history.latest.state, value.action, seat);
    return admitted.ok
      ? extend(history, admitted.value, seat)
      : `${show(value.action)} is now refused. ${admitted.error.message}`;
  });
}

/**
 * Runs a step and compares the result with the log's entry. `run` returns a message if the action is refused. A rule
 * that throws counts as a divergence, because the rule did not throw when the log was written.
 */
function runAndCompare(step: number, line: number, logged: Entry, run: () => History | string): History | LogFailure {
  try {
    const next = run();
    if (typeof next === 'string') return stepFailure(step, line, next);
    const problem = divergence(next.rules, logged, next.latest);
    return problem === undefined ? next : stepFailure(step, line, problem);
  } catch (thrown) {
    return stepFailure(step, line, `a rule now throws: ${messageOf(thrown)}`);
  }
}

/**
 * Refuses an action that has too many values, or a large action that fails the game's schema. Validating either in the
 * ordinary way could exhaust the memory.
 */
export function checkAction(
  { id, schemas }: Rules,
  action: unknown,
  step: number,
  line?: number,
): LogFailure | undefined {
  const oversized = checkValues('action', action, line ?? 1);
  if (oversized) return oversized;
  const issue = firstIssueIfLarge(schemas.action, action, 'action');
  if (!issue) return undefined;
  return stepFailure(step, line, `${show(action)} is refused. Not an action of ${id}: ${issue}.`);
}
