import { RollstepError } from '../error.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import { badOption } from './check-option.js';
import type { GameTypes, Policy } from './game.js';
import { randomPolicy } from './random-policy.js';
import { brokenRule, type Rules } from './rules.js';
import type { Runner } from './runner.js';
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
export function someActions(rules: Rules, state: unknown): readonly unknown[] {
  const actions = rules.actions(state);
  if (actions.length > 0) return actions;
  throw brokenRule(rules, `${show(state)} has no outcome and no action. Give it one or the other`);
}

/**
 * Asks a policy for a legal action. The view is made from `shown`, which the caller has no more use for, and the
 * actions are a copy, so that a policy that writes to either changes nothing. `state` is an equal state that no policy sees.
 */
export function askPolicy(
  runner: Runner,
  policy: Policy,
  shown: unknown,
  state: unknown,
  seat: number,
  dice: Dice,
): unknown {
  const actions = someActions(runner, state);
  if (policy === randomPolicy) return randomPolicy(undefined, { actions, dice });
  const context = { actions: runner.copyActions.run(actions), dice, config: runner.config, seat };
  const action = policy(runner.view(shown, seat), context);
  for (let index = 0; index < actions.length; index++)
    if (runner.sameAction.run(actions[index], action)) return actions[index];
  return admitChoice(runner, state, seat, action);
}

/** An action that a policy chose and `actions` does not list, if it is legal all the same. */
export function admitChoice(rules: Rules, state: unknown, seat: number, action: unknown): unknown {
  const admitted = admit(rules, state, action);
  if (admitted.ok) return admitted.value;
  throw new RollstepError(
    'illegal-action',
    `The policy of seat ${seat} chose ${show(action)} in ${show(state)}. ${admitted.error.message}`,
  );
}
