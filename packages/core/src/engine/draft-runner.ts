// How `step` runs a rule: on an immer draft, so that the result is frozen and shares what did not change.
import { Immer } from 'immer';
import { copy, deepFreeze, frozenCopy } from '../json/copy.js';
import type { Dice } from '../random/dice.js';
import type { Rules } from './rules.js';

/** A frozen state, and the events that led to it. */
export interface Ran<State = unknown, Event = unknown> {
  readonly state: State;
  readonly events: readonly Event[];
}

// Freezing is left to `deepFreeze`: immer skips class instances, and freezes nothing inside an app's own `produce`.
const immer = new Immer({ autoFreeze: false });

export function runSetup(rules: Rules, dice: Dice): Ran {
  const events: unknown[] = [];
  const state = rules.start(dice, (event) => void events.push(frozenCopy(event)));
  return { state: frozenCopy(state), events: Object.freeze(events) };
}

export function runOnDraft(rules: Rules, state: unknown, action: unknown, dice: Dice): Ran {
  const events: unknown[] = [];
  const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
  const seat = rules.actor(state);
  const next = immer.produce(state, (draft) => rules.apply(draft, copy(action), dice, seat, emit));
  return { state: deepFreeze(next, state), events: Object.freeze(events) };
}
