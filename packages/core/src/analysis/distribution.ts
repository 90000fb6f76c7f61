import type { Game, GameTypes } from '../engine/game.js';
import { checkOptions } from '../engine/options.js';
import { type Policies, seatPolicies } from '../engine/policies.js';
import { warningsFrom } from '../engine/policy-warnings.js';
import { runnerOf } from '../engine/runner.js';
import type { Json } from '../json/json.js';
import { findLengths } from './exact/distributions/lengths.js';
import { type Reach, settle } from './exact/distributions/settle.js';
import { type Distribution, labelling, Tally } from './exact/distributions/tally.js';
import { onPolicySpace } from './exact/explore/policy-space.js';
import type { StateSpace } from './exact/explore/state-space.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from './exact/options.js';

/** What `distribution` measures, and how far it explores. */
export interface DistributionOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** A measure of the state that a game ends in, or `'steps'` for its length. */
  readonly of: 'steps' | ((lastState: T['state'], config: T['config']) => Json);
}

/** The exact chance of each value of a measure, under a policy. Chances are lower bounds, and play that never ends is `missing`. */
export function distribution<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<DistributionOptions<T>>,
): Distribution {
  const runner = runnerOf(game);
  checkOptions('distribution', options, {
    ...EXACT_OPTIONS,
    of: ["a function of the last state, or 'steps'", (value) => value === 'steps' || typeof value === 'function'],
  });
  const { of } = options;
  const { tolerance } = limitsOf(options);

  // No exploring can place a loop's unfollowed branches, so they count only while they leave room to converge.
  const gapOf = ({ explorable, unfollowed }: Reach): number => explorable + (unfollowed < tolerance ? unfollowed : 0);

  function measure(space: StateSpace): Distribution {
    const { reach, goOn } = settle(space, options, gapOf);
    if (of === 'steps') return findLengths(space.graph, space.rest, reach, tolerance, goOn);
    const tally = new Tally();
    for (const [node, { label }] of space.outcomes) tally.add(label as string, reach.arrived[node]!);
    const unknown = reach.explorable + reach.unfollowed;
    return tally.distribution(unknown + reach.forEver, unknown <= tolerance);
  }

  const labelOf = of === 'steps' ? undefined : labelling('distribution', runner, of);
  const policies = seatPolicies(runner, policy);
  const found = onPolicySpace(runner, policies, options, measure, { labelOf, needs: 'chances' });
  return Object.assign(found, warningsFrom(policies));
}
