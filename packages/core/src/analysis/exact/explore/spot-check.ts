import { brokenRule } from '../../../engine/broken-rule.js';
import type { Runner } from '../../../engine/runner.js';
import { equal } from '../../../json/compare.js';
import { show } from '../../../json/show.js';

/** Every state is checked until the checks have run this many branches, and after that one state in `ONE_IN`. */
const THOROUGH_BRANCHES = 2000;
const ONE_IN = 1000;

/**
 * Chance that does not come from `dice` would pass for certainty, and give a wrong answer with tight bounds.
 * So some states are followed twice, and must lead to the same nodes.
 */
export function createSpotCheck(runner: Runner, follow: (state: unknown) => number[]): (state: unknown) => void {
  let [states, branches] = [0, 0];
  return (state) => {
    if (++states % ONE_IN !== 0 && branches >= THOROUGH_BRANCHES) return;
    const nodes = follow(state);
    branches += nodes.length;
    if (equal(nodes, follow(state))) return;
    throw brokenRule(
      runner,
      `the same dice led two ways from ${show(state)}. A rule or a policy must take its chance from dice, ` +
        'and not read Math.random, the clock or a variable that changes',
    );
  };
}
