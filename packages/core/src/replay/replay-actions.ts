import type { Game, GameTypes } from '../engine/game.js';
import { anything, orNone } from '../engine/options.js';
import { rulesOf } from '../engine/rules.js';
import type { Text } from '../engine/text.js';
import { show } from '../json/show.js';
import { ownRng, type Rng } from '../random/rng.js';
import { checkAction } from './check-action.js';
import { checkSize, isBlank, isHeader, LOG_LIMITS, linesOf, logInArray, parseLine } from './json-lines.js';
import { type Failure, lineFailure, stepFailure } from './log-error.js';
import { play, startMatch } from './match.js';
import { readListed } from './read-listed.js';
import { readOptions } from './read-options.js';
import type { Replayed } from './replay.js';
import { NO_SEED, replayKeys } from './replay-keys.js';

/** What `replayActions` needs that a bare list does not hold. */
export interface ReplayActionsOptions<T extends GameTypes = GameTypes> {
  /** Needed unless the list is typed input that opens with its seed. */
  readonly rng?: Rng | undefined;
  /** The game's text, which reads typed input. */
  readonly text?: Text<T> | undefined;
}

type Listed = { ok: true; action: unknown; line?: number } | Failure;

const OPTIONS = { rng: anything, text: orNone(["a game's text, an object of functions", isText]) };

/**
 * Plays a bare list of actions, or of `{ seat, action }`: a JSON array, JSON Lines, or typed input.
 * `warnings` has the typed lines that played nothing.
 */
export function replayActions<T extends GameTypes>(
  game: Game<T>,
  list: string,
  options?: ReplayActionsOptions<NoInfer<T>>,
): Replayed<T> & { readonly warnings: readonly string[] } {
  const { rng: given, text } = readOptions('replayActions', options, arguments[3], OPTIONS);
  const rng = (given ?? undefined) === undefined ? undefined : ownRng(given!);
  const oversized = checkSize(list);
  if (oversized) return { ...oversized, warnings: [] };
  // An object further down counts too: with a comment above it, a list must not be played as so many wrong keys.
  const isJson = /^\s*[[{"]|\{\s*"/.test(list);
  if (text?.read && !isJson) return replayKeys(game, list, text, rng);
  if (!rng) return { ...NO_SEED, warnings: [] };

  let match = startMatch(game, rng);
  for (const listed of /^\s*\[/.test(list) ? inArray(list) : inLines(list)) {
    if (!listed.ok) return { ...listed, match, warnings: [] };
    const rules = rulesOf(match.game);
    const { seat, action } = readListed(rules, listed.action);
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

function* inArray(list: string): Generator<Listed, unknown> {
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

function* inLines(list: string): Generator<Listed> {
  for (const line of linesOf(list)) {
    if (isBlank(line)) continue;
    const parsed = parseLine(line);
    yield parsed.ok ? { ok: true, action: parsed.value, line: line.number } : parsed;
  }
}
