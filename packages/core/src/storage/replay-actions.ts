// Plays a bare list of actions, which unlike a log has no header and records no results. The list is either JSON, or
// the lines that a player typed at a terminal.

import type { Game, GameTypes } from '../game/game.js';
import { type Rules, rulesOf } from '../game/rules.js';
import { parseAction } from '../game/step.js';
import type { Text } from '../game/text.js';
import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import { playAutomatic } from '../match/automatic-actions.js';
import { play, startMatch } from '../match/match.js';
import { createRng, frozenRngCopy, type Rng, readSeed } from '../random/rng.js';
import { anything, checkOptions, orNone } from '../validation/options.js';
import { checkSize, isBlank, isHeader, LOG_LIMITS, linesOf, logInArray, parseLine } from './json-lines.js';
import { type LogFailure, lineFailure, stepFailure } from './log-error.js';
import { checkAction, type Replayed } from './replay-log.js';

/** The information that `replayActions` needs and that a bare list of actions does not hold. */
export interface ReplayActionsOptions<T extends GameTypes = GameTypes> {
  /** The Rng that the match starts from. There is no default: it is required unless typed input starts with a seed. */
  readonly rng?: Rng | undefined;
  /** The game's `Text`, whose `read` function parses typed input. By default the list must be JSON. */
  readonly text?: Text<T> | undefined;
}

/** One item read from a JSON list of actions, with its line number if it has one, or the error in reading it. */
type ListItem = { ok: true; action: unknown; line?: number } | LogFailure;

const OPTIONS = { rng: anything, text: orNone(["a game's text, an object of functions", isText]) };

/**
 * Builds a match by playing a bare list of actions. The list may be a JSON array or JSON Lines, in which each item is
 * an action or `{ seat, action }`, or it may be the lines that a player typed. The result's `warnings` reports the
 * typed lines that could not be played.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { replayActions } from 'rollstep/replay';
 *
 * const list = JSON.stringify([{ type: 'attack' }]);
 * const replayed = replayActions(dragon, list, { rng: createRng(1) });
 * console.log(replayed.ok, replayed.match.length); // true 1
 * ```
 */
export function replayActions<T extends GameTypes>(
  game: Game<T>,
  list: string,
  options: ReplayActionsOptions<NoInfer<T>> = {},
): Replayed<T> & { readonly warnings: readonly string[] } {
  const { rng: given, text } = checkOptions('replayActions', options, OPTIONS, arguments[3]);
  const rng = (given ?? undefined) === undefined ? undefined : frozenRngCopy(given!);
  const oversized = checkSize(list);
  if (oversized) return { ...oversized, warnings: [] };
  // A JSON object anywhere marks the list as JSON, so that a list below a comment is not mistaken for typed keys.
  const isJson = /^\s*[[{"]|\{\s*"/.test(list);
  if (text?.read && !isJson) return replayTypedInput(game, list, text, rng);
  if (!rng) return { ...NO_SEED, warnings: [] };

  let match = startMatch(game, rng);
  for (const listed of /^\s*\[/.test(list) ? itemsOfArray(list) : itemsOfLines(list)) {
    if (!listed.ok) return { ...listed, match, warnings: [] };
    const rules = rulesOf(match.game);
    const { seat, action } = readListItem(rules, listed.action);
    const refused = checkAction(rules, action, match.length + 1, listed.line);
    if (refused) return { ...refused, match, warnings: [] };
    const played = play(match, action, seat === undefined ? undefined : { seat });
    if (!played.ok) {
      return {
        ...stepFailure(match.length + 1, listed.line, `${show(action)} is refused. ${played.error.message}`),
        match,
        warnings: [],
      };
    }
    match = played.match;
  }
  return { ok: true, match, warnings: [] };
}

function isText(value: unknown): boolean {
  if (typeof value !== 'object' || Array.isArray(value)) return false;
  const { read, automatic } = value as Text;
  return [read, automatic].every((member) => !member || typeof member === 'function');
}

function* itemsOfArray(list: string): Generator<ListItem, unknown> {
  const parsed = parseLine({ number: 1, text: list.replace(/^\ufeff/, ''), ended: false });
  if (!parsed.ok) return yield parsed;
  const actions = parsed.value as unknown[];
  if (isHeader(actions[0])) return yield logInArray(1);
  if (actions.length > LOG_LIMITS.steps) {
    return yield lineFailure(
      'too-large',
      1,
      `the list has ${actions.length} actions, and the limit is ${LOG_LIMITS.steps}`,
    );
  }
  for (const action of actions) yield { ok: true, action };
}

function* itemsOfLines(list: string): Generator<ListItem> {
  for (const line of linesOf(list)) {
    if (isBlank(line)) continue;
    const parsed = parseLine(line);
    yield parsed.ok ? { ok: true, action: parsed.value, line: line.number } : parsed;
  }
}

/** Reads an item of a bare list as either an action or `{ seat, action }`. */
function readListItem(rules: Rules, item: unknown): { readonly seat?: number; readonly action: unknown } {
  if (!isRecord(item) || typeof item.seat !== 'number' || !('action' in item) || Object.keys(item).length !== 2)
    return { action: item };
  // A game's own actions may have the keys `seat` and `action`. If the item is valid under both readings, `seat` is
  // taken as the acting seat only in a game that defines `actors` or `anytime`.
  const isAction = (value: unknown): boolean => !checkAction(rules, value, 0) && parseAction(rules, value).ok;
  const namesSeat = !isAction(item) || (rules.namesSeats && isAction(item.action));
  return namesSeat ? { seat: item.seat, action: item.action } : { action: item };
}

/** The error for a list of actions that comes with neither an Rng nor a seed. */
const NO_SEED: LogFailure = lineFailure(
  'invalid-log',
  1,
  'a bare list of actions does not hold its dice. Give the seed that it was played with',
);

/**
 * Plays typed input as an interactive front end would. A line that cannot be understood plays nothing, a refused action
 * skips the rest of its line, and input after the end of the game is ignored. Each of these adds a warning.
 */
function replayTypedInput<T extends GameTypes>(
  game: Game<T>,
  typed: string,
  text: Text<T>,
  given: Rng | undefined,
): Replayed<T> & { readonly warnings: readonly string[] } {
  const lines = [...linesOf(typed)];
  const warnings: string[] = [];
  let rng = given;

  // Each character of a typed line may play a step, so the limit on steps also limits the length of a line.
  const long = lines.find((line) => line.text.length > LOG_LIMITS.steps);
  if (long) {
    const problem = `it has ${long.text.length} characters, and the limit for a typed line is ${LOG_LIMITS.steps}`;
    return { ...lineFailure('too-large', long.number, problem), warnings };
  }

  // If no Rng is given, the seed may follow some invalid answers, after each of which the front end asked again.
  const seedAt = text.seed
    ? (given ? lines.slice(0, 1) : lines).findIndex((line) => typeof readSeed(line.text) === 'bigint')
    : -1;
  if (seedAt !== -1) {
    const seed = readSeed(lines[seedAt]!.text);
    if (given && !equal(given, createRng(seed, given))) {
      return {
        ...lineFailure('other-rng', 1, 'the input opens with a seed of its own, which is not the one given'),
        warnings,
      };
    }
    rng = createRng(seed, text.seed);
    for (const line of lines.slice(0, seedAt)) warnings.push(`line ${line.number}: not a seed`);
  }
  if (!rng) return { ...NO_SEED, warnings };

  let match = playAutomatic(startMatch(game, rng), text);
  let quit = false;
  for (const line of lines.slice(seedAt + 1)) {
    if (quit || game.outcome(match.state)) {
      if (line.text.trim() === '') continue;
      warnings.push(`line ${line.number}: play had ended, so the input from here on was not played`);
      break;
    }
    const reading = text.read!(line.text);
    quit = reading.kind === 'quit';
    if (reading.kind === 'mistake') warnings.push(`line ${line.number}: ${reading.message}`);
    for (const action of reading.kind === 'play' ? reading.actions : []) {
      const played = play(match, action);
      if (!played.ok) {
        warnings.push(`line ${line.number}: ${played.error.message}`);
        break;
      }
      match = playAutomatic(played.match, text);
      if (match.length > LOG_LIMITS.steps) {
        return { ...lineFailure('too-large', line.number, `the limit is ${LOG_LIMITS.steps} steps`), match, warnings };
      }
    }
  }
  return { ok: true, match, warnings };
}
