import type { Outcome } from '../engine/definition.js';
import type { Game, GameTypes, TypesOf } from '../engine/game.js';
import { anything } from '../engine/options.js';
import { differences, equal } from '../json/compare.js';
import { show, showPath } from '../json/show.js';
import { ownRng, type Rng } from '../random/rng.js';
import { type LogError, lineFailure } from './log-error.js';
import type { Match } from './match.js';
import { openLog } from './open-log.js';
import { readOptions } from './read-options.js';
import { playLog } from './replay.js';

/** The outcome that the rules give for a log's actions, or why the log is refused. */
export type Verified<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly outcome: Outcome<T['result']>; readonly match: Match<T> }
  | { readonly ok: false; readonly error: LogError };

/** Checks a client's log of a finished game against the config and the Rng that the caller dealt. */
export function verify<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options: { readonly rng: Rng },
): Verified<T>;
/** The same for versions whose types differ: the match is of any one of them. */
export function verify<G extends Game>(
  games: G | readonly G[],
  text: string,
  options: { readonly rng: Rng },
): Verified<TypesOf<G>>;
export function verify(games: Game | readonly Game[], text: string, options: { readonly rng: Rng }): Verified {
  const rng = ownRng(readOptions('verify', options, undefined, { rng: anything }).rng!);
  const log = openLog(games, text, false);
  if (!log.ok) return log;
  const { game, header } = log;

  const [changed] = differences(game.config, header.config, ['config']);
  if (changed) {
    const problem = `the log's ${showPath(changed.path)} is ${show(changed.after)}, and the expected one is ${show(changed.before)}`;
    return lineFailure('other-config', header.line, problem);
  }
  if (!equal(rng, header.rng)) {
    return lineFailure(
      'other-rng',
      header.line,
      'the log starts from another Rng than the expected one: another seed or algorithm',
    );
  }

  const played = playLog(log);
  if (!played.ok) return { ok: false, error: played.error };
  const { match } = played;
  const outcome = game.outcome(match.state);
  if (outcome) return { ok: true, outcome, match };
  return {
    ok: false,
    error: { code: 'unfinished', message: `the log ends after step ${match.length}, and the game is not over` },
  };
}
