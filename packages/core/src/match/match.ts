import { isDraft } from 'immer';
import { RollstepError } from '../api/errors.js';
import { ownState } from '../game/admit-state.js';
import { originalIfDraft, snapshotIfDraft } from '../game/drafts.js';
import type { Game, GameTypes, Position, StepError } from '../game/game.js';
import { isGame, rulesOf, sameRules } from '../game/rules.js';
import { validateMove } from '../game/step.js';
import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import { ownRng, type Rng } from '../random/rng.js';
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

/** A game in play, with all its steps so far. It is immutable; to store one, save it or write its log. */
export interface Match<T extends GameTypes = GameTypes> extends Position<T> {
  readonly game: Game<T>;
  /** The number of steps played. */
  readonly length: number;
}

const HISTORY: unique symbol = Symbol.for('rollstep.history');

/** Immer never drafts a class instance, so a history in this box reaches us as it is from any store. */
class HistoryBox {
  constructor(readonly history: History) {}
}

/** The match that a history has come to. */
export function matchOf<T extends GameTypes>(game: Game<T>, history: History): Match<T> {
  const { state, rng, events, step } = history.latest;
  return Object.freeze({ game, state, rng, events, length: step, [HISTORY]: new HistoryBox(history) });
}

/** A match's game and history, and the match itself, all free of a store's drafts. One that was changed by hand throws. */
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

function changedField(match: Match, game: unknown, { rules, latest }: History): string | undefined {
  if (!isGame(game) || !sameRules(rulesOf(game), rules)) return 'game';
  if (!equal(snapshotIfDraft(match.state), latest.state)) return 'state';
  if (!equal(snapshotIfDraft(match.rng), latest.rng)) return 'rng';
  return match.length === latest.step ? undefined : 'length';
}

/** Why `play` or `undo` was refused. */
export interface MatchError {
  readonly code: StepError['code'] | 'not-your-turn' | 'nothing-to-undo' | 'would-preview';
  readonly message: string;
}

/** The new match and its latest events, or a refusal that holds the very match that was given. */
export type MatchResult<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly match: Match<T>; readonly events: readonly T['event'][] }
  | { readonly ok: false; readonly match: Match<T>; readonly error: MatchError };

// `null` is a spectator, whose turn it never is.
const A_SEAT = orNone(['a number', (value) => typeof value === 'number']);
const START_OPTIONS = { from: anything };
const PLAY_OPTIONS = { seat: A_SEAT };
const UNDO_OPTIONS = { seat: A_SEAT, force: orNone(aBoolean) };

/** A match at step 0: after the setup, or at the state `from`, which must keep its schema and the invariants. */
export function startMatch<T extends GameTypes, Bound = never>(
  game: Game<T>,
  rng: Rng,
  // `bind` forgets the game's types and asks for an `unknown` state, which `Bound` lets through.
  options: { readonly from?: NoInfer<T>['state'] | (unknown extends Bound ? Bound : never) | undefined } & OrIndex = {},
): Match<T> {
  const own = originalIfDraft(game);
  const rules = rulesOf(own);
  const { from } = checkOptions('startMatch', options, START_OPTIONS, arguments[3], !isObject(options));
  const origin = from === undefined ? undefined : { state: ownState('startMatch', rules, from), played: 0 };
  return matchOf(own, startHistory(rules, ownRng(rng), origin));
}

/** Plays one action, in constant time, for `seat` or else the lowest actor. It refuses a seat that may not act. */
export function play<T extends GameTypes>(
  match: Match<T>,
  action: T['action'],
  options: { readonly seat?: number | undefined } = {},
): MatchResult<T> {
  const { match: snapshotIfDraft, game, history } = openMatch(match);
  // A number that names the actor means the same whether it is a seat or an index.
  const isActor = isIndex(options) && (options as unknown) === game.actor(history.latest.state);
  const { seat } = checkOptions('play', options, PLAY_OPTIONS, arguments[3], isActor);
  const admitted = validateMove(history.rules, history.latest.state, action, seat);
  return admitted.ok
    ? accept(game, extend(history, admitted.value, seat))
    : refuse(snapshotIfDraft, admitted.error.code, admitted.error.message);
}

/** Takes back the latest step, with its dice: the same action will draw the same again. With `seat`, only that seat's. */
export function undo<T extends GameTypes>(
  match: Match<T>,
  options: { readonly seat?: number | undefined; readonly force?: boolean | undefined } = {},
): MatchResult<T> {
  const { match: snapshotIfDraft, game, history } = openMatch(match);
  const isCallback = isIndex(options) && !history.rules.namesSeats;
  const { seat, force } = checkOptions('undo', options, UNDO_OPTIONS, arguments[2], isCallback);
  const { step, seat: by, action, draws } = history.latest;
  if (step === 0)
    return refuse(snapshotIfDraft, 'nothing-to-undo', 'No step has been played, so there is none to undo.');
  if (seat !== undefined && seat !== by) {
    return refuse(
      snapshotIfDraft,
      'not-your-turn',
      `Step ${step} was played by seat ${by}, not by seat ${show(seat)}.`,
    );
  }
  const before = retract(history);
  if (force || (draws.length === 0 && history.rules.undoable(action, before.latest.state))) return accept(game, before);
  const cause = draws.length > 0 ? 'drew dice' : 'is of a game with hidden information';
  const message = `Step ${step} ${cause}, so undoing it would let a player preview. Pass { force: true } to allow that.`;
  return refuse(snapshotIfDraft, 'would-preview', message);
}

/** The state after that many steps; 0 is the start. */
export function stateAt<T extends GameTypes>(match: Match<T>, step: number): T['state'] {
  const { history } = openMatch(match);
  checkStep(history, 'step', step);
  return frameAt(history, step).state;
}

/** Throws unless the option `name` is a step of this history. */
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
