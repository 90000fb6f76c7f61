import { brokenRule, RollstepError } from '../api/errors.js';
import type { GameTypes, Policy } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { validateMove } from '../game/step.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import { badOption } from '../validation/options.js';

/** One policy for every seat, or a list with one a seat. */
export type Policies<T extends GameTypes = GameTypes> = Policy<T> | readonly Policy<T>[];

export function seatPolicies<T extends GameTypes>({ seats }: Rules, given: Policies<T>): readonly Policy[] {
  const policies: unknown[] = Array.isArray(given)
    ? [...(given as unknown[])]
    : Array.from({ length: seats }, () => given);
  if (policies.length === seats && policies.every((policy) => typeof policy === 'function'))
    return policies as Policy[];
  throw badOption('policy', `a function, or a list of ${seats}, one for each seat`, given);
}

/** The actions of an unfinished state, of which there must be one. */
export function requireActions(rules: Rules, state: unknown, seat?: number): readonly unknown[] {
  const actions = rules.actions(state, seat);
  if (actions.length > 0) return actions;
  throw brokenRule(rules, `${show(state)} has no outcome and no action. Give it one or the other`);
}

/** An action that a policy chose and `actions` does not list, if it is legal all the same. */
export function admitChoice(rules: Rules, state: unknown, seat: number, action: unknown): unknown {
  const admitted = validateMove(rules, state, action, seat);
  if (admitted.ok) return copy(admitted.value);
  throw new RollstepError(
    'illegal-action',
    `The policy of seat ${seat} chose ${show(action)} in ${show(state)}. ${admitted.error.message}`,
  );
}

/** A policy for any game: each legal action is as likely as any other. */
export function randomPolicy<Action>(
  _view: unknown,
  { actions, dice }: { readonly actions: readonly Action[]; readonly dice: Dice },
): Action {
  return dice.pick(actions, 'random action');
}

const warned = new WeakMap<object, readonly string[]>();

/**
 * Marks a policy with what anybody who measures it should know, such as that its solver did not converge.
 * Returns the same policy. A function that wraps it is another policy, and has no marks until it is given some.
 */
export function withWarnings<P extends object>(policy: P, warnings: readonly string[]): P {
  if (warnings.length > 0) warned.set(policy, [...new Set([...warningsOf(policy), ...warnings])]);
  return policy;
}

/** The warnings that a policy was marked with. Most policies have none. */
export const warningsOf = (policy: object): readonly string[] => warned.get(policy) ?? [];

/** A result that was measured under policies, which may have been marked. */
export interface Warned {
  /** Why the figures may mislead: a policy came from a solver that did not converge. Absent if there is no such reason. */
  readonly warnings?: readonly string[];
}

/** The distinct warnings of some policies, or of earlier results, to spread into a result. With none, it has no member. */
export function warningsFrom(sources: readonly (Warned | ((...args: never[]) => unknown))[]): Warned {
  const all = sources.flatMap((source) =>
    typeof source === 'function' ? warningsOf(source) : (source.warnings ?? []),
  );
  return all.length > 0 ? { warnings: [...new Set(all)] } : {};
}
