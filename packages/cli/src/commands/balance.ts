// The flags and the worker thread that the balancing commands share: sweep, tune, sensitivity and fit.
import type { Command } from 'commander';
import type { Game, Json } from 'rollstep';
import { warningsFrom } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { namesStrategyFile } from '../input/policy.js';
import { addRunFlags, type RunFlags, runOf } from '../input/run.js';
import { wholeFrom } from '../input/values.js';
import { count, warnOfCutOff } from '../output/figures.js';
import { type Recheck, type Rechecked, recheckText, recheckWarnings } from '../output/recheck.js';
import { clearProgress, note, print, progress, warn } from '../output/terminal.js';
import type { BalanceMessage, BalanceTask, Question } from '../threads/balance-worker.js';
import { type Threads, withThreads } from '../threads/launcher.js';

export interface BalanceFlags extends RunFlags {
  readonly result?: string;
  readonly maxStates?: number;
}

/**
 * The outcome of a balancing command. `subject` names what was measured: a result, or the score. `points` are in the
 * order in which they finished. `answer` is undefined if Ctrl-C came first.
 */
interface Balanced<Item, Answer> {
  readonly subject: string;
  readonly points: readonly Item[];
  readonly answer: Rechecked<Answer> | undefined;
}

/** After this long with no word from the worker, the command says what may be keeping it. */
const PATIENCE_MS = 3000;

export function addMaxStatesFlag(command: Command): Command {
  return command.option(
    '--max-states <n>',
    'a point is exact if this many states settle it; 0 always simulates (default: 100000)',
    wholeFrom(0),
  );
}

export function addBalanceFlags(command: Command): Command {
  return addMaxStatesFlag(
    addRunFlags(command).option('--result <name>', "the result whose rate is wanted (default: seat 0's mean score)"),
  );
}

/** Collects the values of each `--vary` flag under its setting's path. */
export function varyOf(axes: readonly [path: string, values: Json[]][]): Record<string, Json[]> {
  const vary = Object.fromEntries(axes);
  if (Object.keys(vary).length < axes.length) throw new UsageError('--vary names the same path twice.');
  return vary;
}

/**
 * Runs a balancing tool on a worker thread. Ctrl-C ends the thread at once, and keeps the points that were finished.
 */
export async function balance<Item, Answer extends object>(
  name: string,
  flags: BalanceFlags,
  game: Game,
  question: Question,
): Promise<Balanced<Item, Answer>> {
  for (const policy of flags.policy ?? [])
    if (await namesStrategyFile(await loadGame(name), policy))
      throw new UsageError(`${policy} is a strategy for one config. Use --policy best, which solves each one afresh.`);
  const { result, games, maxStates, threads } = flags;
  const task: BalanceTask = { question, run: runOf(name, game, flags), result, games, maxStates, threads };
  const points: Item[] = [];
  const simulated = { games: 0, cutOff: 0 };
  let answer: Rechecked<Answer> | undefined;
  const hint = setTimeout(() => {
    if (maxStates !== 0) progress('No point is done yet. --max-states 0 skips the attempt at an exact answer.');
  }, PATIENCE_MS).unref();
  function onMessage(message: BalanceMessage<Item, Answer>): void {
    clearTimeout(hint);
    if ('answer' in message) return void (answer = message.answer);
    if ('point' in message) return progress(`${count(points.push(message.point), 'point')} done`);
    simulated.games += message.simulated.games;
    simulated.cutOff += message.simulated.cutOff;
  }

  const recheck = await withThreads(
    'balance-worker.js',
    { graceMs: 0 },
    (thread: Threads<BalanceTask, Recheck | undefined, BalanceMessage<Item, Answer>>) => thread.run(task, onMessage),
  ).finally(() => clearTimeout(hint));
  clearProgress();
  // The tables do not name the policy, so figures for random play could be mistaken for those of a good player.
  if (!flags.policy) note('These figures are for random play. Name a bot with --policy.');
  warnOfCutOff(
    simulated,
    'They have no result, so the simulated figures may be far out. The intervals allow them any end',
  );
  if (answer && recheck) {
    const warnings = recheckWarnings(recheck);
    warnings.forEach(warn);
    answer = { ...answer, recheck, ...warningsFrom([answer, { warnings }]) };
  }
  return { subject: result ?? 'score', points, answer };
}

/** Shows an answer's figures beside those of a bot with more effort, if it was measured again. */
export function showRecheck(recheck: Recheck | undefined, { csv }: BalanceFlags): void {
  if (recheck) (csv ? note : print)(`\n${recheckText(recheck)}`);
}
