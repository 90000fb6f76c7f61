import type { Outcome } from '../../engine/definition.js';
import { RollstepError } from '../../error.js';
import { show } from '../../json/show.js';

/** The error for a game that has no exact answer here, with the way out. */
export function unsolvable(reason: string, instead = 'simulate, with treeSearch for strong play'): RollstepError {
  return new RollstepError('unsolvable', `Cannot solve: ${reason}. Use ${instead}.`);
}

/** Whether an error says only that a game, or a step of it, is too much for the exact tools. */
export function isBeyondSolving(thrown: unknown): boolean {
  const code = (thrown as Partial<RollstepError> | undefined)?.code;
  return code === 'unsolvable' || code === 'too-many-branches';
}

/** Best play for two needs what one gains to be what the other loses. */
export function checkConstantSum(outcomes: Iterable<Outcome>): void {
  const all = Array.from(outcomes, ({ scores }) => scores as [number, number]);
  const [first] = all;
  const largest = all.reduce((most, [a, b]) => Math.max(most, Math.abs(a), Math.abs(b)), 0);
  const odd = all.find(([a, b]) => Math.abs(a + b - first![0] - first![1]) > 1e-12 * largest);
  if (odd)
    throw unsolvable(
      `the scores ${show(first)} and ${show(odd)} have different sums, and best play for two needs a constant one`,
    );
}
