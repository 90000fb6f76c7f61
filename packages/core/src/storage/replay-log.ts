import { messageOf } from '../api/errors.js';
import { admitState } from '../game/admit-state.js';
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
import { type Failure, type LogError, lineFailure, stepFailure } from './log-error.js';
import { divergence, type Entry, entryFault, type Header, readHeader } from './log-format.js';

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

/** A log whose header has been read, with its steps still to come. */
export interface OpenLog<T extends GameTypes> {
  readonly ok: true;
  /** The one of the caller's games that the header names. */
  readonly game: Game<T>;
  readonly header: Header;
  /** The lines after the header. */
  readonly lines: Iterable<Line>;
}

/** Reads a log's header, and finds its game and version among those given. */
export function openLog<T extends GameTypes>(
  given: Game<T> | readonly Game<T>[],
  text: string,
  anyVersion: boolean,
): OpenLog<T> | Failure {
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

/** The whole match, or what went wrong and the match up to the last good step, if the setup was good. */
export type Replayed<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly match: Match<T> }
  | { readonly ok: false; readonly match?: Match<T>; readonly error: LogError };

const STEP_KEYS = { 1: ['action'], 2: ['seat', 'action'] };

/** Plays an open log's steps, and compares each with its entry. */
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

function playHeader(rules: Rules, { line, start, rng, origin }: Header): History | Failure {
  if (!origin) return compared(0, line, start, () => startHistory(rules, rng));
  const oversized = checkValues('state', origin.state, line);
  if (oversized) return oversized;
  const admitted = admitState(rules, origin.state);
  if (!admitted.ok) return lineFailure('invalid-log', line, `"from" is refused: ${admitted.problem}`);
  return compared(0, line, start, () => startHistory(rules, rng, { ...origin, state: admitted.value }));
}

function playLine(history: History, line: Line, keys: readonly string[]): History | Failure {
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

  return compared(step, line.number, value as Entry, () => {
    const admitted = validateMove(history.rules, history.latest.state, value.action, seat);
    return admitted.ok
      ? extend(history, admitted.value, seat)
      : `${show(value.action)} is now refused. ${admitted.error.message}`;
  });
}

/** Runs a step and compares it with the log. A rule that throws now did not when the log was written. */
function compared(step: number, line: number, logged: Entry, run: () => History | string): History | Failure {
  try {
    const next = run();
    if (typeof next === 'string') return stepFailure(step, line, next);
    const problem = divergence(next.rules, logged, next.latest);
    return problem === undefined ? next : stepFailure(step, line, problem);
  } catch (thrown) {
    return stepFailure(step, line, `a rule now throws: ${messageOf(thrown)}`);
  }
}

/** Refuses a huge action, and a large one that does not fit the schema, before either can fill the memory. */
export function checkAction({ id, schemas }: Rules, action: unknown, step: number, line?: number): Failure | undefined {
  const oversized = checkValues('action', action, line ?? 1);
  if (oversized) return oversized;
  const misfit = firstIssueIfLarge(schemas.action, action, 'action');
  if (!misfit) return undefined;
  return stepFailure(step, line, `${show(action)} is refused. Not an action of ${id}: ${misfit}.`);
}
