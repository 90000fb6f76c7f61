import type { GameTypes } from '../engine/game.js';
import { type Rules, rulesOf } from '../engine/rules.js';
import { admit } from '../engine/step.js';
import { messageOf } from '../error.js';
import { isRecord } from '../json/json.js';
import { show } from '../json/show.js';
import { admitState } from './admit-state.js';
import { checkAction } from './check-action.js';
import { divergence, type Entry, entryFault } from './entry.js';
import type { Header } from './header.js';
import { extend, type History, startHistory } from './history.js';
import { checkValues, isBlank, type Line, parseLine } from './json-lines.js';
import { type Failure, type LogError, lineFailure, stepFailure } from './log-error.js';
import type { OpenLog } from './open-log.js';
import { type Match, matchOf } from './open-match.js';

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
    const admitted = admit(history.rules, history.latest.state, value.action, seat);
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
