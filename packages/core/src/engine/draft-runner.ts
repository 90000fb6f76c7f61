// How `step` runs a rule: on an immer draft, so that the result is frozen and shares what did not change.
import { copy, frozenCopy } from '../json/copy.js';
import type { Dice } from '../random/dice.js';
import { produceFrozen } from './produce.js';
import type { Rules } from './rules.js';

/** A frozen state, and the events that led to it. */
export interface Ran {
  readonly state: unknown;
  readonly events: readonly unknown[];
}

export function runSetup(rules: Rules, dice: Dice): Ran {
  const events: unknown[] = [];
  const state = rules.start(dice, (event) => void events.push(frozenCopy(event)));
  return { state: frozenCopy(state), events: Object.freeze(events) };
}

export function runOnDraft(rules: Rules, state: unknown, action: unknown, dice: Dice, seat = rules.actor(state)): Ran {
  const events: unknown[] = [];
  const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
  const next = produceFrozen(state, (draft) => rules.apply(draft, copy(action), dice, seat, emit));
  return { state: next, events: Object.freeze(events) };
}
