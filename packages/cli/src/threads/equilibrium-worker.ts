// An equilibrium has a thread of its own, since the work would keep the main thread from hearing Ctrl-C.
import { parentPort, workerData } from 'node:worker_threads';
import type { Equilibrium } from 'rollstep/analysis';
import { equilibriumWithOpenings, type Opening, restoreConfig, type StoredConfig } from 'rollstep/internal';
import { type Failure, failureOf } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { reportHistories } from '../output/figures.js';

/** What the thread is started with. */
export interface Job {
  readonly name: string;
  readonly stored: StoredConfig;
  readonly tolerance: number | undefined;
  readonly maxStates: number | undefined;
  readonly wantsStrategy: boolean;
  /** Shared with the main thread, which sets it to 1 on Ctrl-C. */
  readonly stop: Int32Array;
}

/** An equilibrium as data. */
export interface Solved extends Omit<Equilibrium, 'policy' | 'strategy'> {
  readonly openings: readonly Opening[];
  readonly strategy: unknown;
}

/** How the job ended. */
export type Report = { readonly solved: Solved } | { readonly failure: Failure };

const report = (message: Report): void => parentPort!.postMessage(message, []);

async function work({ name, stored, wantsStrategy, stop, ...limits }: Job): Promise<Solved> {
  const game = restoreConfig((await loadGame(name)).game, stored);
  const { score, converged, infoSets, iterations, warnings, openings, strategy } = equilibriumWithOpenings(game, {
    ...limits,
    onProgress(progress) {
      reportHistories(progress);
      return Atomics.load(stop, 0) === 0;
    },
  });
  return {
    score,
    converged,
    infoSets,
    iterations,
    warnings,
    openings,
    strategy: wantsStrategy ? strategy() : undefined,
  };
}

try {
  report({ solved: await work(workerData as Job) });
} catch (thrown) {
  report({ failure: failureOf(thrown) });
}
