import { ownState } from '../game/admit-state.js';
import type { Outcome } from '../game/definition.js';
import type { Game, GameTypes, TypesOf } from '../game/game.js';
import { type Rules, rulesOf } from '../game/rules.js';
import { differences, equal } from '../json/compare.js';
import { show, showPath } from '../json/show.js';
import type { Match } from '../match/match.js';
import { ownRng, type Rng } from '../random/rng.js';
import { anything, checkOptions } from '../validation/options.js';
import { type Failure, type LogError, lineFailure, stepFailure } from './log-error.js';
import { formatOf, type Header } from './log-format.js';
import { openLog, playLog } from './replay-log.js';

/** The outcome that the rules give for a log's actions, or why the log is refused. */
export type Verified<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly outcome: Outcome<T['result']>; readonly match: Match<T> }
  | { readonly ok: false; readonly error: LogError };

/** Checks a client's log of a finished game against the config, the Rng and the start that the caller dealt. */
export function verify<T extends GameTypes>(
  games: Game<T> | readonly Game<T>[],
  text: string,
  options: { readonly rng: Rng; readonly from?: NoInfer<T>['state'] | undefined },
): Verified<T>;
/** The same for versions whose types differ: the match is of any one of them. */
export function verify<G extends Game | GameTypes>(
  games: (G & Game) | readonly (G & Game)[],
  text: string,
  options: { readonly rng: Rng; readonly from?: TypesOf<NoInfer<G>>['state'] | undefined },
): Verified<TypesOf<G>>;
/** The first form again, because `bind`, `Parameters` and `ReturnType` see only the last. */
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
  const rng = ownRng(dealt.rng!);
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

/** Refuses a log that starts anywhere but at `from`, or with no `from` at the setup. */
function checkStart(rules: Rules, { origin, line }: Header, from: unknown): Failure | undefined {
  const refuse = (problem: string): Failure => stepFailure(0, line, `the log starts from ${problem}`);
  if (from === undefined) return origin && refuse('a state of its own, and verify was given no { from } to hold it to');
  const expected = ownState('verify', rules, from);
  if (!origin) return refuse('the setup, and not from the expected state');
  const [changed] = differences(expected, origin.state, ['state']);
  return (
    changed &&
    refuse(
      `another state: its ${showPath(changed.path)} is ${show(changed.after)}, and the expected one is ${show(changed.before)}`,
    )
  );
}
