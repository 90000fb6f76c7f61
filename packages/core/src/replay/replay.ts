import { createGame } from '../engine/define-game.js';
import type { Game, GameTypes } from '../engine/game.js';
import { rulesOf } from '../engine/rules.js';
import { admit } from '../engine/step.js';
import { messageOf } from '../error.js';
import { equal } from '../json/compare.js';
import { isRecord } from '../json/json.js';
import { show } from '../json/show.js';
import { divergence, type Entry, entryFault } from './entry.js';
import { extend, type History, startHistory } from './history.js';
import { isBlank, type Line, parseLine } from './json-lines.js';
import { type Failure, type LogError, lineFailure, stepFailure } from './log-error.js';
import { type Match, matchOf } from './match.js';
import { type OpenLog, openLog } from './open-log.js';

/** The whole match, or what went wrong and the match up to the last good step, if the setup was good. */
export type Replayed<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly match: Match<T> }
  | { readonly ok: false; readonly match?: Match<T>; readonly error: LogError };

export interface ReplayOptions {
  /** If the log's version of the rules is not among those given, try it under the newest. */
  readonly anyVersion?: boolean | undefined;
}

const STEP_KEYS = ['action'];

/** Plays a log again with the log's own config, and stops at the first step that differs. */
export function replay<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  { anyVersion = false }: ReplayOptions = {},
): Replayed<T> {
  const log = openLog(games, text, anyVersion);
  if (!log.ok) return log;
  const { config, line } = log.header;
  if (equal(log.game.config, config)) return playLog(log);

  let game: Game<T>;
  try {
    game = createGame(rulesOf(log.game).definition, {}, config) as Game<T>;
  } catch (thrown) {
    return lineFailure('invalid-config', line, messageOf(thrown));
  }
  return playLog({ ...log, game });
}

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

  return compared(history.latest.step + 1, line.number, value as Entry, () => {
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
