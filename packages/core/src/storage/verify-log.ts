// Verifies a log from an untrusted client. Unlike `replay`, which accepts the config and Rng that a log holds, `verify`
// requires the ones that the caller expects, and requires the game to be finished.

import { requireStartState } from '../game/admit-state.js';
import type { Outcome } from '../game/definition.js';
import type { Game, GameTypes, TypesOf } from '../game/game.js';
import { type Rules, rulesOf } from '../game/rules.js';
import { differences, equal } from '../json/compare.js';
import { show, showPath } from '../json/show.js';
import type { Match } from '../match/match.js';
import { frozenRngCopy, type Rng } from '../random/rng.js';
import { anything, checkOptions } from '../validation/options.js';
import { type LogError, type LogFailure, lineFailure, stepFailure } from './log-error.js';
import { formatOf, type Header } from './log-format.js';
import { openLog, playLog } from './replay-log.js';

/** The result of `verify`: the outcome that the rules give for the log's actions, or why the log was refused. */
export type Verified<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly outcome: Outcome<T['result']>; readonly match: Match<T> }
  | { readonly ok: false; readonly error: LogError };

/**
 * Checks a client's log of a finished game, and returns the outcome that the rules give for it. The log must use the
 * config of the game that is passed in.
 *
 * `options.rng` is required, and is the Rng that the log must start from. `options.from` is the state that the log must
 * start from. By default the log must start from the game's setup.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch, verify, writeLog } from 'rollstep/replay';
 *
 * const rng = createRng(1);
 * let match = startMatch(dragon, rng);
 * while (!dragon.outcome(match.state)) match = play(match, { type: 'attack' }).match;
 *
 * const log = writeLog(match);
 * console.log(verify(dragon, log, { rng }).ok); // true
 * console.log(verify(dragon, log, { rng: createRng(2) }).error.code); // other-rng
 * ```
 */
export function verify<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options: { readonly rng: Rng; readonly from?: NoInfer<T>['state'] | undefined },
): Verified<T>;
/** This overload accepts versions of a game whose types differ. The match has the types of any one of them. */
export function verify<G extends Game | GameTypes>(
  games: (G & Game) | readonly (G & Game)[],
  text: string,
  options: { readonly rng: Rng; readonly from?: TypesOf<NoInfer<G>>['state'] | undefined },
): Verified<TypesOf<G>>;
/** This overload repeats the first, because `bind`, `Parameters` and `ReturnType` see only the last overload. */
export function verify<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options: { readonly rng: Rng; readonly from?: NoInfer<T>['state'] | undefined },
): Verified<T>;
export function verify(
  games: Game | readonly Game[],
  text: string,
  options: { readonly rng?: Rng; readonly from?: unknown } = {},
): Verified {
  const dealt = checkOptions('verify', options, { rng: anything, from: anything });
  const rng = frozenRngCopy(dealt.rng!);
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
  const rules = rulesOf(game);
  const refused = checkStart(rules, header, dealt.from);
  if (refused) return refused;
  if (header.format < formatOf({ rules, origin: header.origin })) {
    const problem = `the log has format 1, which names no seats, and a log of ${game.id} must name them`;
    return lineFailure('invalid-log', header.line, problem);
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

/** Refuses a log that does not start at the state `from`, or at the game's setup if `from` is undefined. */
function checkStart(rules: Rules, { origin, line }: Header, from: unknown): LogFailure | undefined {
  const refuse = (problem: string): LogFailure => stepFailure(0, line, `the log starts from ${problem}`);
  if (from === undefined) return origin && refuse('a state of its own, and verify was given no { from } to hold it to');
  const expected = requireStartState('verify', rules, from);
  if (!origin) return refuse('the setup, and not from the expected state');
  const [changed] = differences(expected, origin.state, ['state']);
  return (
    changed &&
    refuse(
      `another state: its ${showPath(changed.path)} is ${show(changed.after)}, and the expected one is ${show(changed.before)}`,
    )
  );
}
