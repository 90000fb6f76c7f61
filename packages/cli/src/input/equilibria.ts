import type { Game } from 'rollstep';
import { type Equilibrium, equilibrium } from 'rollstep/analysis';
import { reportHistories } from '../output/figures.js';
import { clearProgress, warn } from '../output/terminal.js';

const found = new WeakMap<Game, Equilibrium>();

/** A game's equilibrium, or what is found of it in the time allowed. Bots and hints share one that has converged. */
export function equilibriumFor(game: Game, milliseconds = Infinity, maxStates?: number): Equilibrium {
  const deadline = performance.now() + milliseconds;
  const solved =
    found.get(game) ??
    equilibrium(game, {
      maxStates,
      onProgress(progress) {
        reportHistories(progress);
        return performance.now() < deadline;
      },
    });
  clearProgress();
  solved.warnings.forEach(warn);
  if (solved.converged) found.set(game, solved);
  return solved;
}
