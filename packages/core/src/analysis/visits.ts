import type { Game, GameTypes } from '../engine/game.js';
import { aFunction, checkOptions } from '../engine/options.js';
import { type Policies, seatPolicies } from '../engine/policies.js';
import { warningsFrom } from '../engine/policy-warnings.js';
import { runnerOf } from '../engine/runner.js';
import type { Json } from '../json/json.js';
import { type Reach, settle } from './exact/distributions/settle.js';
import { findStationary } from './exact/distributions/stationary.js';
import { type Distribution, labelling, Tally } from './exact/distributions/tally.js';
import { onPolicySpace } from './exact/explore/policy-space.js';
import type { StateSpace } from './exact/explore/state-space.js';
import { ROOT, TINY } from './exact/graph/graph.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf } from './exact/options.js';

/** What `visits` measures, and how far it explores. */
export interface VisitsOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** A measure of each state in which a seat acts. */
  readonly of: (state: T['state'], config: T['config']) => Json;
}

/** Shares are sure only once all is explored. Short of that, exploring ends this many times below the tolerance. */
const NEXT_TO_NOTHING = 1e6;

/**
 * Where a policy spends its steps: each value's expected visits, as a share of the expected length. Where play may
 * never end, they are the long-run shares, given that it does not. They are estimates unless `converged`.
 */
export function visits<T extends GameTypes>(
  game: Game<T>,
  policy: NoInfer<Policies<T>>,
  options: NoInfer<VisitsOptions<T>>,
): Distribution {
  const runner = runnerOf(game);
  checkOptions('visits', options, { ...EXACT_OPTIONS, of: aFunction });
  const labelOf = labelling('visits', runner, options.of);
  const { tolerance } = limitsOf(options);

  const policies = seatPolicies(runner, policy);
  function measure(space: StateSpace, inner: (state: unknown) => unknown): Distribution {
    const { reach } = settle(space, options, gapOf, () => ({ countVisits: true, noWayOut: space.rest }));
    const tally = new Tally();
    const count = (node: number, weight: number): void => tally.add(labelOf(inner(space.stateOf(node))), weight);
    const { absent, error } =
      reach.endless.length > 0 ? countLongRun(reach, tolerance, count) : countVisits(reach, count);
    // However unlikely a branch is, play from it could last long enough to change every share.
    return { ...tally.distribution(absent, error <= tolerance && space.rest === -1), ...warningsFrom(policies) };
  }
  return onPolicySpace(runner, policies, options, measure, { needs: 'every branch' });
}

function gapOf({ endless, explorable, forEver, isWhole, steps }: Reach): number {
  if (endless.length > 0) return explorable === 0 ? 0 : explorable / (explorable + forEver);
  if (isWhole) return steps === null ? 1 : 0;
  return Math.max(explorable * NEXT_TO_NOTHING, Number.MIN_VALUE);
}

type Count = (node: number, weight: number) => void;

/** The weight that no value got, and how far off the shares can be. */
interface Counted {
  readonly absent: number;
  readonly error: number;
}

function countVisits({ visits, explorable, unfollowed, isWhole, steps }: Reach, count: Count): Counted {
  const most = visits!.reduce((a, b) => Math.max(a, b), 1);
  if (most === Infinity) return { absent: 1, error: Infinity };
  for (const [node, times] of visits!.entries()) if (node !== ROOT && times > 0) count(node, times / most);
  return isWhole && steps !== null
    ? { absent: unfollowed / most, error: 0 }
    : { absent: (explorable + unfollowed) / most, error: Infinity };
}

/** Each component that play never leaves has shares of its own, and weighs as much as the chance of entering it. */
function countLongRun(reach: Reach, tolerance: number, count: Count): Counted {
  const { endless, explorable, unfollowed, forEver, condensation, isWhole } = reach;
  const isOnly = isWhole && endless.length === 1;
  const total = forEver + explorable + unfollowed;
  const absent = isOnly || total === 0 ? 0 : (explorable + unfollowed) / total;
  let error = isOnly || forEver >= TINY ? absent : Infinity;
  for (const { component, nodes, chance } of endless) {
    const weight = isOnly || total === 0 ? 1 : chance / total;
    const stationary = findStationary(condensation.subgraph(component), tolerance);
    for (const [at, node] of nodes.entries()) count(node, weight * stationary.shares[at]!);
    error += weight * stationary.error;
  }
  return { absent, error };
}
