import { badOption } from '../engine/check-option.js';
import type { Game, GameTypes, StepError } from '../engine/game.js';
import { aBoolean, orNone } from '../engine/options.js';
import { rulesOf } from '../engine/rules.js';
import { admit } from '../engine/step.js';
import { show } from '../json/show.js';
import { ownRng, type Rng } from '../random/rng.js';
import { extend, frameAt, type History, retract, startHistory } from './history.js';
import { type Match, matchOf, openMatch, undrafted } from './open-match.js';
import { readOptions } from './read-options.js';

export type { Match };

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
const PLAY_OPTIONS = { seat: orNone(['a number', (value) => typeof value === 'number']) };
const UNDO_OPTIONS = { force: orNone(aBoolean) };

/** A match at step 0. */
export function startMatch<T extends GameTypes>(game: Game<T>, rng: Rng): Match<T> {
  const own = undrafted(game);
  return matchOf(own, startHistory(rulesOf(own), ownRng(rng)));
}

/** Plays one action, in constant time. Given a `seat`, it refuses one that is not the actor. */
export function play<T extends GameTypes>(
  given: Match<T>,
  action: T['action'],
  options?: { readonly seat?: number | undefined },
): MatchResult<T> {
  const { match, game, history } = openMatch(given);
  const { seat } = readOptions('play', options, arguments[3], PLAY_OPTIONS);
  const admitted = admit(history.rules, history.latest.state, action);
  // The turn is checked before legality, since the reason for an illegal action may tell of the actor's hand.
  const turnMatters = seat !== undefined && (admitted.ok || admitted.error.code === 'illegal-action');
  if (turnMatters && seat !== game.actor(match.state)) {
    return refuse(
      match,
      'not-your-turn',
      `It is the turn of seat ${game.actor(match.state)}, not of seat ${show(seat)}.`,
    );
  }
  return admitted.ok
    ? accept(game, extend(history, admitted.value))
    : refuse(match, admitted.error.code, admitted.error.message);
}

/** Takes back the latest step, with its dice: the same action will draw the same again. */
export function undo<T extends GameTypes>(
  given: Match<T>,
  options?: { readonly force?: boolean | undefined },
): MatchResult<T> {
  const { match, game, history } = openMatch(given);
  const { force } = readOptions('undo', options, arguments[2], UNDO_OPTIONS);
  if (match.length === 0) return refuse(match, 'nothing-to-undo', 'No step has been played, so there is none to undo.');
  if (!force && (game.hidden || history.latest.draws.length > 0)) {
    const cause = game.hidden ? 'is of a game with hidden information' : 'drew dice';
    const message = `Step ${match.length} ${cause}, so undoing it would let a player preview. Pass { force: true } to allow that.`;
    return refuse(match, 'would-preview', message);
  }
  return accept(game, retract(history));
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
