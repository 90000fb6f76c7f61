// A policy is a function that chooses a seat's action. This file has the random policy, the checks that every tool
// applies to policies and their choices, and the warnings that a policy can carry.

import { brokenRule, RollstepError } from '../api/errors.js';
import type { GameTypes, Policy } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { validateMove } from '../game/step.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import { badOption } from '../validation/options.js';

/** Either one policy that plays every seat, or a list with one policy for each seat. */
export type Policies<T extends GameTypes = GameTypes> = Policy<T> | readonly Policy<T>[];

/** Checks a `policy` option, and returns a list with one policy for each seat. */
export function seatPolicies<T extends GameTypes>({ seats }: Rules, given: Policies<T>): readonly Policy[] {
  const policies: unknown[] = Array.isArray(given)
    ? [...(given as unknown[])]
    : Array.from({ length: seats }, () => given);
  if (policies.length === seats && policies.every((policy) => typeof policy === 'function'))
    return policies as Policy[];
  throw badOption('policy', `a function, or a list of ${seats}, one for each seat`, given);
}

/** Returns the legal actions in an unfinished state. Throws `broken-rule` if there are none. */
export function requireActions(rules: Rules, state: unknown, seat?: number): readonly unknown[] {
  const actions = rules.actions(state, seat);
  if (actions.length > 0) return actions;
  throw brokenRule(rules, `${show(state)} has no outcome and no action. Give it one or the other`);
}

/**
 * Validates a policy's action as `step` would, even if `actions` does not list it. Returns a copy, or throws
 * `illegal-action`.
 */
export function validateChoice(rules: Rules, state: unknown, seat: number, action: unknown): unknown {
  const admitted = validateMove(rules, state, action, seat);
  if (admitted.ok) return copy(admitted.value);
  throw new RollstepError(
    'illegal-action',
    `The policy of seat ${seat} chose ${show(action)} in ${show(state)}. ${admitted.error.message}`,
  );
}

/**
 * A policy for any game, which picks each legal action with the same probability.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { randomPolicy, simulate } from 'rollstep/analysis';
 * import { dragon } from 'rollstep/dragon';
 *
 * const { games } = simulate(dragon, { policy: randomPolicy, games: 100, rng: createRng(1) });
 * console.log(games); // 100
 * ```
 */
export function randomPolicy<Action>(
  _view: unknown,
  { actions, dice }: { readonly actions: readonly Action[]; readonly dice: Dice },
): Action {
  return dice.pick(actions, 'random action');
}

const warningsByPolicy = new WeakMap<object, readonly string[]>();

/**
 * Attaches warnings to a policy, such as that its solver did not converge, for results measured with it to repeat.
 * Returns the same policy. A function that wraps the policy does not inherit its warnings.
 */
export function withWarnings<P extends object>(policy: P, warnings: readonly string[]): P {
  if (warnings.length > 0) warningsByPolicy.set(policy, [...new Set([...warningsOf(policy), ...warnings])]);
  return policy;
}

/** Returns the warnings that `withWarnings` attached to a policy. Most policies have none. */
export const warningsOf = (policy: object): readonly string[] => warningsByPolicy.get(policy) ?? [];

/** A result that was measured with policies, and that repeats any warnings which those policies carry. */
export interface Warned {
  /** Reasons why the figures may mislead, such as a policy whose solver did not converge. Absent if there are none. */
  readonly warnings?: readonly string[];
}

/**
 * Collects the distinct warnings of policies or earlier results, to spread into a new result. Returns `{}` if there are
 * none.
 */
export function warningsFrom(sources: readonly (Warned | ((...args: never[]) => unknown))[]): Warned {
  const all = sources.flatMap((source) =>
    typeof source === 'function' ? warningsOf(source) : (source.warnings ?? []),
  );
  return all.length > 0 ? { warnings: [...new Set(all)] } : {};
}
