import type { Game, GameTypes, TypesOf } from '../engine/game.js';
import { aBoolean, orNone } from '../engine/options.js';
import { rulesOf } from '../engine/rules.js';
import { admit } from '../engine/step.js';
import { restoreConfig } from '../engine/stored-config.js';
import { messageOf } from '../error.js';
import { equal } from '../json/compare.js';
import { isRecord } from '../json/json.js';
import { show } from '../json/show.js';
import { checkAction } from './check-action.js';
import { divergence, type Entry, entryFault } from './entry.js';
import { extend, type History, startHistory } from './history.js';
import { checkValues, isBlank, type Line, parseLine } from './json-lines.js';
import { type Failure, type LogError, lineFailure, stepFailure } from './log-error.js';
import { type OpenLog, openLog } from './open-log.js';
import { type Match, matchOf } from './open-match.js';
import { readOptions } from './read-options.js';

/** The whole match, or what went wrong and the match up to the last good step, if the setup was good. */
export type Replayed<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly match: Match<T> }
  | { readonly ok: false; readonly match?: Match<T>; readonly error: LogError };

/** How strictly `replay` matches a log to its rules. */
export interface ReplayOptions {
  /** Only if the log's version of the rules is not among those given: try it under the newest that is. */
  readonly anyVersion?: boolean | undefined;
}

const OPTIONS = { anyVersion: orNone(aBoolean) };
const STEP_KEYS = ['action'];

/** Plays a log again with the log's own config, and stops at the first step that differs. */
export function replay<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options?: ReplayOptions,
): Replayed<T>;
/** The same for versions whose types differ: the match is of any one of them. */
export function replay<G extends Game>(
  games: G | readonly G[],
  text: string,
  options?: ReplayOptions,
): Replayed<TypesOf<G>>;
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

/** Plays an open log's steps, and compares each with its entry. */
export function playLog<T extends GameTypes>({ game, header, lines }: OpenLog<T>): Replayed<T> {
  const started = compared(0, header.line, header.start, () => startHistory(rulesOf(game), header.rng));
  if ('error' in started) return started;

  let history = started;
  for (const line of lines) {
    if (isBlank(line)) continue;
    const next = playLine(history, line);
    if ('error' in next) return { ...next, match: matchOf(game, history) };
    history = next;
  }
  return { ok: true, match: matchOf(game, history) };
}

function playLine(history: History, line: Line): History | Failure {
  const parsed = parseLine(line);
  if (!parsed.ok) return parsed;
  const { value } = parsed;
  if (!isRecord(value)) return lineFailure('invalid-log', line.number, `expected a step; got ${show(value)}`);
  const fault = entryFault(value, STEP_KEYS);
  if (fault) return lineFailure('invalid-log', line.number, fault);
  const step = history.latest.step + 1;
  const refused = checkAction(history.rules, value.action, step, line.number);
  if (refused) return refused;

  return compared(step, line.number, value as Entry, () => {
    const admitted = admit(history.rules, history.latest.state, value.action);
    return admitted.ok
      ? extend(history, admitted.value)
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
