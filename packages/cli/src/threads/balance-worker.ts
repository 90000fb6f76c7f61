// The worker that runs sweep, tune, sensitivity or fit. It solves points exactly by itself, and starts further threads
// for the points that must be simulated.
import { createRng, type Game } from 'rollstep';
import {
  type BalanceOptions,
  type Effect,
  type FitOptions,
  fit,
  type Point,
  randomPolicy,
  type SensitivityOptions,
  type Simulation,
  type SweepOptions,
  sensitivity,
  simulate,
  sweep,
  type Trial,
  type TuneOptions,
  tune,
} from 'rollstep/analysis';
import { isNearMiss, restoreConfig, storeConfig } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { loadPolicies } from '../input/policy.js';
import type { Run } from '../input/run.js';
import { note } from '../output/terminal.js';
import { serve, startThreads, type TaskContext } from './launcher.js';
import { type SimulationThreads, simulateOnThreads } from './pool.js';

/** A balancing question names the tool to run, the settings to vary and the target to aim for. */
export type Question =
  | ({ readonly tool: 'sweep' } & Omit<SweepOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'tune' } & Omit<TuneOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'sensitivity' } & Omit<SensitivityOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'fit' } & Omit<FitOptions, keyof BalanceOptions>);

/** A question, with the game and policies to ask it about, and the number of threads for simulated points. */
export interface BalanceTask extends Pick<BalanceOptions, 'result' | 'games' | 'maxStates'> {
  readonly question: Question;
  readonly run: Run;
  readonly threads: number;
}

/** The worker sends a message for each simulation and each point that it finishes. */
export type BalanceMessage<Item = unknown> =
  { readonly simulated: Pick<Simulation, 'games' | 'cutOff'> } | { readonly point: Item };

type Options = Omit<BalanceOptions, 'onProgress'> & { readonly onProgress: (point: Point | Effect | Trial) => void };

export default serve(
  async ({ question, run, threads, ...limits }: BalanceTask, { send }: TaskContext<BalanceMessage>) => {
    const module = await loadGame(run.name);
    const game = restoreConfig(module.game, run.stored);
    const seen = new Set<string>();
    let pool: SimulationThreads | undefined;
    const options: Options = {
      ...limits,
      rng: run.rng,
      maxSteps: run.maxSteps,
      policyFor: await loadPolicies(module, run.policies),
      async simulate(at, { games, measures }) {
        pool ??= await startThreads('simulate-worker.js', threads);
        const point = { ...run, stored: storeConfig(at), measures: measures ? ('score' as const) : [] };
        const simulation = (await simulateOnThreads(pool, point, 0, games))!;
        send({ simulated: { games: simulation.games, cutOff: simulation.cutOff } });
        return simulation;
      },
      onProgress(point) {
        const measured = 'points' in point ? point.points : [point];
        for (const result of measured.flatMap((one) => one.seen)) seen.add(result);
        send({ point });
      },
    };

    const answer = await runTool(game, question, options).finally(() => pool?.close());
    if (limits.result !== undefined) checkResult(game, limits.result, [...seen]);
    if (question.tool === 'fit')
      for (const result of Object.keys(question.targets.results ?? {}))
        checkResult(game, result, [...seen], '--target');
    return answer;
  },
);

function runTool(game: Game, question: Question, options: Options): Promise<unknown> {
  if (question.tool === 'sweep') return sweep(game, { ...options, ...question });
  if (question.tool === 'tune') return tune(game, { ...options, ...question });
  if (question.tool === 'fit') return fit(game, { ...options, ...question });
  return sensitivity(game, { ...options, ...question });
}

/**
 * Checks the name of a result in which no game ended. A likely misspelling of a real result is refused. Any other name
 * gets only a note, because that result may just be out of reach.
 */
function checkResult(game: Game, result: string, seen: readonly string[], flag = '--result'): void {
  if (seen.includes(result)) return;
  const known = [...seen, ...resultsOfRandomPlay(game)];
  // Names that differ only in their numbers, such as "seat-1-won" and "seat-0-won", are not misspellings of each other.
  const shape = (name: string): string => name.replace(/\d+/g, '0');
  const isReal = known.some((name) => shape(name) === shape(result));
  const meant = isReal ? undefined : known.find((name) => isNearMiss(result, name));
  const unseen = `No game ended in "${result}". The results were: ${seen.join(', ') || 'none'}.`;
  if (meant !== undefined) throw new UsageError(`${flag}: ${unseen} Did you mean ${meant}?`);
  note(unseen);
}

/**
 * Collects the names of results by random play, because a game does not list its results and the user's policy may
 * never reach some.
 */
function resultsOfRandomPlay(game: Game): string[] {
  try {
    return Object.keys(simulate(game, { policy: randomPolicy, rng: createRng(1), games: 200, maxSteps: 1000 }).results);
  } catch {
    // An error on a path that the user's policy never takes is left for `rollstep check` to find.
    return [];
  }
}
