// Balancing has a thread of its own, since exact work would keep the main thread from hearing Ctrl-C.
import { parentPort, workerData } from 'node:worker_threads';
import type { Game } from 'rollstep';
import {
  type BalanceOptions,
  type Effect,
  type FitOptions,
  fit,
  type Point,
  type SensitivityOptions,
  type Simulation,
  type SweepOptions,
  sensitivity,
  sweep,
  type Trial,
  type TuneOptions,
  tune,
} from 'rollstep/analysis';
import { restoreConfig, storeConfig } from 'rollstep/internal';
import { type Failure, failureOf } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { loadPolicies } from '../input/policy.js';
import { checkResult } from '../input/result.js';
import { openPool, type Pool } from './pool.js';
import type { Run } from './worker.js';

/** Which tool to run, what to vary, and what to aim for. */
export type Question =
  | ({ readonly tool: 'sweep' } & Omit<SweepOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'tune' } & Omit<TuneOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'sensitivity' } & Omit<SensitivityOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'fit' } & Omit<FitOptions, keyof BalanceOptions>);

/** What the thread is started with. */
export interface Job extends Pick<BalanceOptions, 'result' | 'games' | 'maxStates'> {
  readonly question: Question;
  readonly run: Omit<Run, 'measures'>;
  readonly threads: number;
}

/** Each run of games and each point as it is finished, and then how the job ended. */
export type Report<Item = unknown, Answer = unknown> =
  | { readonly simulated: Pick<Simulation, 'games' | 'cutOff'> }
  | { readonly point: Item }
  | { readonly answer: Answer }
  | { readonly failure: Failure };

type Options = Omit<BalanceOptions, 'onProgress'> & { readonly onProgress: (point: Point | Effect | Trial) => void };

const report = (message: Report): void => parentPort!.postMessage(message, []);

function ask(game: Game, question: Question, options: Options): Promise<unknown> {
  if (question.tool === 'sweep') return sweep(game, { ...options, ...question });
  if (question.tool === 'tune') return tune(game, { ...options, ...question });
  if (question.tool === 'fit') return fit(game, { ...options, ...question });
  return sensitivity(game, { ...options, ...question });
}

async function work({ question, run, threads, ...limits }: Job): Promise<unknown> {
  const module = await loadGame(run.name);
  const game = restoreConfig(module.game, run.stored);
  const seen = new Set<string>();
  let pool: Pool | undefined;
  const options: Options = {
    ...limits,
    rng: run.rng,
    maxSteps: run.maxSteps,
    policyFor: await loadPolicies(module, run.policies),
    async simulate(at, { games, measures }) {
      pool ??= await openPool(threads);
      const point = { ...run, stored: storeConfig(at), measures: measures ? ('score' as const) : [] };
      const simulation = (await pool.simulate(point, 0, games))!;
      report({ simulated: { games: simulation.games, cutOff: simulation.cutOff } });
      return simulation;
    },
    onProgress(point) {
      const measured = 'points' in point ? point.points : [point];
      for (const result of measured.flatMap((one) => one.seen)) seen.add(result);
      report({ point });
    },
  };

  const answer = await ask(game, question, options).finally(() => pool?.close());
  if (limits.result !== undefined) checkResult(game, limits.result, [...seen]);
  if (question.tool === 'fit')
    for (const result of Object.keys(question.targets.results ?? {})) checkResult(game, result, [...seen], '--target');
  return answer;
}

try {
  report({ answer: await work(workerData as Job) });
} catch (thrown) {
  report({ failure: failureOf(thrown) });
}
