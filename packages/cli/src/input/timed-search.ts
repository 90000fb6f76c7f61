import { InvalidArgumentError } from 'commander';
import type { Game, Policy } from 'rollstep';
import { type TreeSearchOptions, treeSearch } from 'rollstep/analysis';
import { warn } from '../output/terminal.js';

/** How long tree search may think about a move. */
export interface TimeBudget {
  readonly seconds: number;
}

/** The tree grows with each iteration, so even a long search needs a limit. */
const MOST_ITERATIONS = 1_000_000;

/** Parses the value of `--think`. */
export function seconds(text: string): TimeBudget {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) > 0) return { seconds: Number(text) };
  throw new InvalidArgumentError('Expected a number of seconds above 0, such as 0.5.');
}

/** Tree search that stops each move by the clock. */
export function timedSearch(game: Game, budget: TimeBudget, options: TreeSearchOptions): Policy {
  warn('With --think, "search" goes by the clock, so this run is not repeatable. --iterations gives one that is.');
  let deadline = 0;
  const shouldStop = (): boolean => performance.now() >= deadline;
  const search = treeSearch(game, { ...options, iterations: MOST_ITERATIONS, shouldStop });
  const policy: Policy = (view, context) => {
    deadline = performance.now() + 1000 * budget.seconds;
    return search(view, context);
  };
  // A run knows a policy by its text, so this keeps runs with other budgets apart.
  return Object.assign(policy, { toString: () => `search for ${budget.seconds} seconds a move` });
}
