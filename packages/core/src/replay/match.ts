import { badOption } from '../engine/check-option.js';
import type { Game, GameTypes, Position, StepError } from '../engine/game.js';
import { rulesOf } from '../engine/rules.js';
import { admit } from '../engine/step.js';
import { RollstepError } from '../error.js';
import { show } from '../json/show.js';
import { ownRng, type Rng } from '../random/rng.js';
import { extend, frameAt, type History, retract, startHistory } from './history.js';

/** A game in play, with all its steps so far. It is immutable; to store one, write its log. */
export interface Match<T extends GameTypes = GameTypes> extends Position<T> {
  readonly game: Game<T>;
  /** The number of steps played. */
  readonly length: number;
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

const HISTORY: unique symbol = Symbol.for('rollstep.history');

/** A match at step 0. */
export function startMatch<T extends GameTypes>(game: Game<T>, rng: Rng): Match<T> {
  return matchOf(game, startHistory(rulesOf(game), ownRng(rng)));
}

/** Plays one action, in constant time. Given a `seat`, it refuses one that is not the actor. */
export function play<T extends GameTypes>(
  match: Match<T>,
  action: T['action'],
  { seat }: { readonly seat?: number | undefined } = {},
): MatchResult<T> {
  const history = historyOf(match);
  const admitted = admit(history.rules, match.state, action);
  // The turn is checked before legality, since the reason for an illegal action may tell of the actor's hand.
  const turnMatters = seat !== undefined && (admitted.ok || admitted.error.code === 'illegal-action');
  if (turnMatters && seat !== match.game.actor(match.state)) {
    return refuse(
      match,
      'not-your-turn',
      `It is the turn of seat ${match.game.actor(match.state)}, not of seat ${show(seat)}.`,
    );
  }
  return admitted.ok
    ? accept(match.game, extend(history, admitted.value))
    : { ok: false, match, error: admitted.error };
}

/** Takes back the latest step, with its dice: the same action will draw the same again. */
export function undo<T extends GameTypes>(
  match: Match<T>,
  { force }: { readonly force?: boolean | undefined } = {},
): MatchResult<T> {
  const history = historyOf(match);
  if (match.length === 0) return refuse(match, 'nothing-to-undo', 'No step has been played, so there is none to undo.');
  if (!force && (match.game.hidden || history.latest.draws.length > 0)) {
    const cause = match.game.hidden ? 'is of a game with hidden information' : 'drew dice';
    const message = `Step ${match.length} ${cause}, so undoing it would let a player preview. Pass { force: true } to allow that.`;
    return refuse(match, 'would-preview', message);
  }
  return accept(match.game, retract(history));
}

/** The state after that many steps; 0 is the start. */
export function stateAt<T extends GameTypes>(match: Match<T>, step: number): T['state'] {
  checkStep(match, 'step', step);
  return frameAt(historyOf(match), step).state;
}

export function matchOf<T extends GameTypes>(game: Game<T>, history: History): Match<T> {
  const { state, rng, events, step } = history.latest;
  return Object.freeze({ game, state, rng, events, length: step, [HISTORY]: history });
}

export function historyOf(match: Match): History {
  const history = (match as { [HISTORY]?: History } | undefined)?.[HISTORY];
  if (history) return history;
  throw new RollstepError(
    'invalid-argument',
    `Expected a match from startMatch, play or replay; got ${show(match)}. To store a match, use writeLog.`,
  );
}

export function checkStep(match: Match, name: string, step: number): void {
  const last = historyOf(match).latest.step;
  if (Number.isInteger(step) && step >= 0 && step <= last) return;
  throw badOption(name, `from 0 to ${last}, the match's length`, step);
}

function accept<T extends GameTypes>(game: Game<T>, history: History): MatchResult<T> {
  return { ok: true, match: matchOf(game, history), events: history.latest.events };
}

function refuse<T extends GameTypes>(match: Match<T>, code: MatchError['code'], message: string): MatchResult<T> {
  return { ok: false, match, error: { code, message } };
}
