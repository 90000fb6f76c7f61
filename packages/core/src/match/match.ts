// A match is a game in play, together with its history. This file starts a match, plays and undoes its steps, and looks
// up earlier states. Every function returns a new match and leaves the one that it was given unchanged.

import { isDraft } from 'immer';
import { RollstepError } from '../api/errors.js';
import { requireStartState } from '../game/admit-state.js';
import type { Definition } from '../game/definition.js';
import { originalIfDraft, snapshotIfDraft } from '../game/drafts.js';
import type { Game, GameTypes, Position, StepError } from '../game/game.js';
import { isGame, rulesOf, sameRules } from '../game/rules.js';
import { type Produce, validateMove } from '../game/step.js';
import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import { frozenRngCopy, type Rng } from '../random/rng.js';
import { compileProduce } from '../runner/compiled/produce.js';
import {
  aBoolean,
  anything,
  badOption,
  checkOptions,
  isIndex,
  isObject,
  type OrIndex,
  orNone,
} from '../validation/options.js';
import { extend, frameAt, type History, retract, startHistory } from './history.js';

/** A game in play, with all its steps so far. A match is immutable. To store one, use `saveMatch` or `writeLog`. */
export interface Match<T extends GameTypes = GameTypes> extends Position<T> {
  readonly game: Game<T>;
  /** The number of steps played. */
  readonly length: number;
}

const HISTORY: unique symbol = Symbol.for('rollstep.history');

/**
 * Wraps a history in a class instance, which immer never drafts, so that a Redux store hands the history back as is.
 */
class HistoryBox {
  constructor(readonly history: History) {}
}

/** Builds the public `Match` for the latest step of a history. */
export function matchOf<T extends GameTypes>(game: Game<T>, history: History): Match<T> {
  const { state, rng, events, step } = history.latest;
  return Object.freeze({ game, state, rng, events, length: step, [HISTORY]: new HistoryBox(history) });
}

/**
 * Unwraps a match that a caller passed in, and returns the match, its game and its history free of immer drafts. Throws
 * if the value is not a match, or if one of its fields was changed by hand.
 */
export function openMatch<T extends GameTypes>(given: Match<T>): { match: Match<T>; game: Game<T>; history: History } {
  const history = (given as { [HISTORY]?: HistoryBox } | undefined)?.[HISTORY]?.history;
  if (!history) {
    throw new RollstepError(
      'invalid-argument',
      `Expected a match from startMatch, play, loadMatch or replay; got ${show(given)}. To store a match, use saveMatch or writeLog.`,
    );
  }
  const game = originalIfDraft(given.game);
  const changed = changedField(given, game, history);
  if (changed) {
    throw new RollstepError(
      'invalid-argument',
      `The ${changed} of this match was changed by hand, so its steps do not lead to it. Only play and undo change a match; to go on from a position of your own, use startMatch(game, rng, { from: state }).`,
    );
  }
  const match = originalIfDraft(given);
  return { match: isDraft(match.state) ? matchOf(game, history) : match, game, history };
}

/** Names the first field of a match that disagrees with the match's history, or returns `undefined` if none does. */
function changedField(match: Match, game: unknown, { rules, latest }: History): string | undefined {
  if (!isGame(game) || !sameRules(rulesOf(game), rules)) return 'game';
  if (!equal(snapshotIfDraft(match.state), latest.state)) return 'state';
  if (!equal(snapshotIfDraft(match.rng), latest.rng)) return 'rng';
  return match.length === latest.step ? undefined : 'length';
}

/** Says why `play` or `undo` refused a request. */
export interface MatchError {
  readonly code: StepError['code'] | 'not-your-turn' | 'nothing-to-undo' | 'would-preview';
  readonly message: string;
}

/** The result of `play` or `undo`: the new match and its latest events, or an error with the unchanged match. */
export type MatchResult<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly match: Match<T>; readonly events: readonly T['event'][] }
  | { readonly ok: false; readonly match: Match<T>; readonly error: MatchError };

// The seat `null` is accepted as a spectator, who is then refused because it is never a spectator's turn.
const A_SEAT = orNone(['a number', (value) => typeof value === 'number']);
const START_OPTIONS = { from: anything };
const PLAY_OPTIONS = { seat: A_SEAT };
const UNDO_OPTIONS = { seat: A_SEAT, force: orNone(aBoolean) };

/**
 * Starts a match at step 0, by running the game's setup with `rng`.
 *
 * `options.from` is a state to start from instead, which must satisfy the game's schema and invariants. By default the
 * match starts from the setup.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { startMatch } from 'rollstep/replay';
 *
 * const match = startMatch(dragon, createRng(1));
 * console.log(match.length); // 0
 * ```
 */
export function startMatch<T extends GameTypes, Bound = never>(
  game: Game<T>,
  rng: Rng,
  // `startMatch.bind` erases the game's types and makes the state `unknown`. `Bound` keeps such a call valid.
  options: { readonly from?: NoInfer<T>['state'] | (unknown extends Bound ? Bound : never) | undefined } & OrIndex = {},
): Match<T> {
  const own = originalIfDraft(game);
  const rules = rulesOf(own);
  const { from } = checkOptions('startMatch', options, START_OPTIONS, arguments[3], !isObject(options));
  const origin = from === undefined ? undefined : { state: requireStartState('startMatch', rules, from), played: 0 };
  return matchOf(own, startHistory(rules, frozenRngCopy(rng), origin));
}

/**
 * Plays one action and returns the new match, in a time that does not grow with the match's length. An illegal action,
 * or a seat that may not act, gives an error result and does not throw.
 *
 * `options.seat` is the seat that plays the action. It defaults to the lowest-numbered seat that must act.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch } from 'rollstep/replay';
 *
 * const start = startMatch(dragon, createRng(1));
 * const played = play(start, { type: 'attack' });
 * console.log(played.ok, played.match.length, start.length); // true 1 0
 * ```
 */
export function play<T extends GameTypes>(
  match: Match<T>,
  action: T['action'],
  options: { readonly seat?: number | undefined } = {},
): MatchResult<T> {
  const { match: unchanged, game, history } = openMatch(match);
  // A bare number may be a seat or an index from `map`. It is safe to ignore only if it equals the acting seat.
  const isActor = isIndex(options) && (options as unknown) === game.actor(history.latest.state);
  const { seat } = checkOptions('play', options, PLAY_OPTIONS, arguments[3], isActor);
  return playOn(unchanged, game, history, action, seat);
}

/**
 * Does what `play` does, but gives the rule a plain copy of the state, as simulation does. That takes time in proportion
 * to the whole state, but for a state of a few kilobytes it is quicker than a draft, above all at moving cards.
 */
export function playOnCopy(given: Match, action: unknown, seat: number): MatchResult {
  const { match, game, history } = openMatch(given);
  const { definition, script } = history.rules;
  // A script already runs on a copy, and a draft lets it recognise a state that it made.
  if (!script && !producers.has(definition)) producers.set(definition, compileProduce());
  return playOn(match, game, history, action, seat, producers.get(definition));
}

const producers = new WeakMap<Definition, Produce>();

function playOn<T extends GameTypes>(
  match: Match<T>,
  game: Game<T>,
  history: History,
  action: unknown,
  seat: number | undefined,
  produce?: Produce,
): MatchResult<T> {
  const admitted = validateMove(history.rules, history.latest.state, action, seat);
  return admitted.ok
    ? accept(game, extend(history, admitted.value, seat, produce))
    : refuse(match, admitted.error.code, admitted.error.message);
}

/**
 * Takes back the latest step and rewinds the Rng, so that playing the same action again gives the same draws.
 *
 * `options.seat` refuses the undo unless that seat played the step. By default any seat's step may be undone.
 * `options.force` allows undoing a step that drew dice or may have revealed hidden information. It defaults to false,
 * because such an undo lets a player preview the result.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch, undo } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * console.log(undo(match).error.code); // would-preview
 * console.log(undo(match, { force: true }).match.length); // 0
 * ```
 */
export function undo<T extends GameTypes>(
  match: Match<T>,
  options: { readonly seat?: number | undefined; readonly force?: boolean | undefined } = {},
): MatchResult<T> {
  const { match: unchanged, game, history } = openMatch(match);
  const isCallback = isIndex(options) && !history.rules.namesSeats;
  const { seat, force } = checkOptions('undo', options, UNDO_OPTIONS, arguments[2], isCallback);
  const { step, seat: by, action, draws } = history.latest;
  if (step === 0) return refuse(unchanged, 'nothing-to-undo', 'No step has been played, so there is none to undo.');
  if (seat !== undefined && seat !== by) {
    return refuse(unchanged, 'not-your-turn', `Step ${step} was played by seat ${by}, not by seat ${show(seat)}.`);
  }
  const before = retract(history);
  if (force || (draws.length === 0 && history.rules.undoable(action, before.latest.state))) return accept(game, before);
  const cause = draws.length > 0 ? 'drew dice' : 'is of a game with hidden information';
  const message = `Step ${step} ${cause}, so undoing it would let a player preview. Pass { force: true } to allow that.`;
  return refuse(unchanged, 'would-preview', message);
}

/**
 * Returns the state of a match after the given number of steps. Step 0 is the start of the match.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch, stateAt } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * console.log(stateAt(match, 1) === match.state); // true
 * console.log(stateAt(match, 0) === match.state); // false
 * ```
 */
export function stateAt<T extends GameTypes>(match: Match<T>, step: number): T['state'] {
  const { history } = openMatch(match);
  checkStep(history, 'step', step);
  return frameAt(history, step).state;
}

/** Throws unless `step` is the number of a step in the history. The error calls the argument `name`. */
export function checkStep(history: History, name: string, step: number): void {
  const last = history.latest.step;
  if (Number.isInteger(step) && step >= 0 && step <= last) return;
  throw badOption(name, `from 0 to ${last}, the match's length`, step);
}

function accept<T extends GameTypes>(game: Game<T>, history: History): MatchResult<T> {
  return Object.freeze({ ok: true, match: matchOf(game, history), events: history.latest.events });
}

function refuse<T extends GameTypes>(match: Match<T>, code: MatchError['code'], message: string): MatchResult<T> {
  return Object.freeze({ ok: false, match, error: Object.freeze({ code, message }) });
}
