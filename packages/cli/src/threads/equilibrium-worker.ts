// The worker that finds an equilibrium for `rollstep solve`. After Ctrl-C it answers with the best strategy so far.
import type { Equilibrium } from 'rollstep/analysis';
import { equilibriumWithOpenings, type Opening, restoreConfig, type StoredConfig } from 'rollstep/internal';
import { loadGame } from '../input/game-module.js';
import { reportHistories } from '../output/figures.js';
import { serve } from './launcher.js';

/** The game to solve, and the limits of the work. */
export interface EquilibriumTask {
  readonly name: string;
  readonly stored: StoredConfig;
  readonly tolerance: number | undefined;
  readonly maxStates: number | undefined;
  readonly wantsStrategy: boolean;
}

/** An equilibrium without its functions, which cannot be sent between threads. */
export interface EquilibriumAnswer extends Omit<Equilibrium, 'policy' | 'strategy'> {
  readonly openings: readonly Opening[];
  readonly strategy: unknown;
}

export default serve(
  async (
    { name, stored, wantsStrategy, ...limits }: EquilibriumTask,
    { isInterrupted },
  ): Promise<EquilibriumAnswer> => {
    const game = restoreConfig((await loadGame(name)).game, stored);
    const { score, converged, infoSets, iterations, warnings, openings, strategy } = equilibriumWithOpenings(game, {
      ...limits,
      onProgress(progress) {
        reportHistories(progress);
        return !isInterrupted();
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
  },
);
