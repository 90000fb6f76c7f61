// A sweep or a tuning has a thread of its own, since exact work would keep the main thread from hearing Ctrl-C.
import { parentPort, workerData } from 'node:worker_threads';
import {
  type BalanceOptions,
  type Point,
  type SweepOptions,
  sweep,
  type TuneOptions,
  type Tuning,
  tune,
} from 'rollstep/analysis';
import { restoreConfig, storeConfig } from 'rollstep/internal';
import { type Failure, failureOf } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { loadPolicies } from '../input/policy.js';
import { checkResult } from '../input/result.js';
import { openPool, type Pool } from './pool.js';
import type { Run } from './worker.js';

/** What to vary, and for a tuning, what to aim for. */
export type Question = Pick<SweepOptions, 'vary'> | Omit<TuneOptions, keyof BalanceOptions>;

/** What the thread is started with. */
export interface Job extends Pick<BalanceOptions, 'result' | 'games' | 'maxStates'> {
  readonly question: Question;
  readonly run: Omit<Run, 'measures'>;
  readonly threads: number;
}

/** Each point as it is finished, and then how the job ended. */
export type Report =
  { readonly point: Point } | { readonly tuning: Tuning | undefined } | { readonly failure: Failure };

const report = (message: Report): void => parentPort!.postMessage(message, []);

async function work({ question, run, threads, ...limits }: Job): Promise<Tuning | undefined> {
  const module = await loadGame(run.name);
  const game = restoreConfig(module.game, run.stored);
  const seen = new Set<string>();
  let pool: Pool | undefined;
  const options: BalanceOptions = {
    ...limits,
    rng: run.rng,
    maxSteps: run.maxSteps,
    policyFor: await loadPolicies(module, run.policies),
    async simulate(at, { games, measures }) {
      pool ??= await openPool(threads);
      return (await pool.simulate({ ...run, stored: storeConfig(at), measures: measures ? 'score' : [] }, 0, games))!;
    },
    onProgress(point) {
      for (const result of point.seen) seen.add(result);
      report({ point });
    },
  };

  let tuning: Tuning | undefined;
  try {
    if ('vary' in question) await sweep(game, { ...options, ...question });
    else tuning = await tune(game, { ...options, ...question });
  } finally {
    await pool?.close();
  }
  if (limits.result !== undefined) checkResult(game, limits.result, [...seen]);
  return tuning;
}

try {
  report({ tuning: await work(workerData as Job) });
} catch (thrown) {
  report({ failure: failureOf(thrown) });
}
