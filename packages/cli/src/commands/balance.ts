// What sweep and tune share.
import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Game } from 'rollstep';
import type { BalanceOptions, Point } from 'rollstep/analysis';
import { loadPolicies } from '../input/policy.js';
import { addRunFlags, type RunFlags, runOf } from '../input/run.js';
import { loadConfigured } from '../input/settings.js';
import { wholeFrom } from '../input/values.js';
import { count } from '../output/figures.js';
import { clearProgress, note, progress } from '../output/terminal.js';
import { withPool } from '../threads/pool.js';

export interface BalanceFlags extends RunFlags {
  readonly result?: string;
  readonly maxStates?: number;
}

/** `whole` is missing if Ctrl-C came first. `subject` names what the rates are of. */
export interface Balanced<Whole> {
  readonly game: Game;
  readonly subject: string;
  readonly points: readonly Point[];
  readonly whole: Whole | undefined;
}

class Interrupted extends Error {}

export function addBalanceFlags(command: Command): Command {
  return addRunFlags(command)
    .option('--result <name>', "the result whose rate is wanted (default: seat 0's score, from 0 to 1)")
    .option(
      '--max-states <n>',
      'a point is exact if this many states settle it; 0 always simulates (default: 100000)',
      wholeFrom(0),
    );
}

export async function balance<Whole>(
  name: string,
  flags: BalanceFlags,
  work: (game: Game, options: BalanceOptions) => Promise<Whole>,
): Promise<Balanced<Whole>> {
  const module = await loadConfigured(name, flags);
  const { game } = module;
  const { result, games, maxSteps, maxStates } = flags;
  const policyFor = await loadPolicies(module, flags);
  const points: Point[] = [];
  let whole: Whole | undefined;

  await withPool(flags.threads, async (pool) => {
    async function simulate(at: Game): ReturnType<typeof pool.simulate> {
      const simulation = await pool.simulate(runOf(name, at, flags), 0, games);
      if (simulation.games < games) throw new Interrupted();
      return simulation;
    }
    async function onProgress(point: Point): Promise<void> {
      progress(`${count(points.push(point), 'point')} done`);
      // Exact work holds the thread. This lets a Ctrl-C through.
      await setImmediate();
      if (pool.interrupted()) throw new Interrupted();
    }
    try {
      whole = await work(game, {
        result,
        games,
        maxSteps,
        maxStates,
        policyFor,
        rng: runOf(name, game, flags).rng,
        simulate,
        onProgress,
      });
    } catch (thrown) {
      if (!(thrown instanceof Interrupted)) throw thrown;
    }
  });

  clearProgress();
  const seen = new Set(points.flatMap((point) => point.seen));
  if (result !== undefined && points.length > 0 && !seen.has(result))
    note(`No game ended in "${result}". The results were: ${[...seen].join(', ') || 'none'}.`);
  return { game, subject: result ?? 'score', points, whole };
}
