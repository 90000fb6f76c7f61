import { type Cycle, worth } from './cycle.js';
import type { FreeLoop } from './free-loops.js';

/**
 * One side's struggle within a cycle. It wants to leave for a high value; its rival wants a low one, and is glad to
 * stay for ever. `values` only rise, and never past what the side can really get, so they are a bound at any moment.
 */
export interface Side {
  readonly cycle: Cycle;
  /** For each node, whether this side chooses there. */
  readonly owns: readonly boolean[];
  readonly gains: Float64Array;
  values: Float64Array;
  chosen: Int32Array;
}

/** A choice gives way only to one that is better by more than rounding. A free loop ties, and so is never taken. */
export const CLEARLY_BETTER = 1 + 1e-13;

/** One Gauss-Seidel sweep of value iteration. It returns the largest rise. */
export function sweep({ cycle, owns, gains, values, chosen }: Side): number {
  const { size, firstChoice } = cycle;
  let largest = 0;
  for (let node = 0; node < size; node++) {
    const end = firstChoice[node + 1]!;
    let best = Infinity;
    if (owns[node]) {
      const kept = chosen[node]!;
      best = Math.max(values[node]!, worth(cycle, kept, gains, values));
      for (let choice = firstChoice[node]!; choice < end; choice++) {
        const value = choice === kept ? 0 : worth(cycle, choice, gains, values);
        if (value <= best * CLEARLY_BETTER) continue;
        best = value;
        chosen[node] = choice;
      }
    } else {
      for (let choice = firstChoice[node]!; choice < end; choice++)
        best = Math.min(best, worth(cycle, choice, gains, values));
    }
    if (best <= values[node]!) continue;
    largest = Math.max(largest, best - values[node]!);
    values[node] = best;
  }
  return largest;
}

/** For a rival that gains nothing by staying: a free loop is worth what its rival's best way out is worth. */
export function liftFreeLoops({ cycle, gains, values }: Side, loops: readonly FreeLoop[]): number {
  let largest = 0;
  for (const { nodes, exits } of loops) {
    const best = exits.reduce((least, choice) => Math.min(least, worth(cycle, choice, gains, values)), 1);
    for (const node of nodes) {
      largest = Math.max(largest, best - values[node]!);
      values[node] = Math.max(values[node]!, best);
    }
  }
  return largest;
}
