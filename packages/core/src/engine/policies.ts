import { RollstepError } from '../error.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import { brokenRule } from './broken-rule.js';
import { badOption } from './check-option.js';
import type { GameTypes, Policy } from './game.js';
import type { Rules } from './rules.js';
import { admit } from './step.js';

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
export function someActions(rules: Rules, state: unknown, seat?: number): readonly unknown[] {
  const actions = rules.actions(state, seat);
  if (actions.length > 0) return actions;
  throw brokenRule(rules, `${show(state)} has no outcome and no action. Give it one or the other`);
}

/** An action that a policy chose and `actions` does not list, if it is legal all the same. */
export function admitChoice(rules: Rules, state: unknown, seat: number, action: unknown): unknown {
  const admitted = admit(rules, state, action, seat);
  if (admitted.ok) return copy(admitted.value);
  throw new RollstepError(
    'illegal-action',
    `The policy of seat ${seat} chose ${show(action)} in ${show(state)}. ${admitted.error.message}`,
  );
}
