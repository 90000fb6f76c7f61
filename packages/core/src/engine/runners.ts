// One rule, two runners. Both give `apply` an action of its own and a state in which no object stands twice.
import { Immer } from 'immer';
import { copy, deepFreeze, frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import type { Turn } from './definition.js';
import { brokenRule, type Rules } from './rules.js';

/** A frozen state, and the events that led to it. */
export interface Ran<State = unknown, Event = unknown> {
  readonly state: State;
  readonly events: readonly Event[];
}

// Freezing is left to `deepFreeze`: immer skips class instances, and freezes nothing inside an app's own `produce`.
const immer = new Immer({ autoFreeze: false });

export function runSetup({ definition, config }: Rules, dice: Dice): Ran {
  const events: unknown[] = [];
  const state = definition.setup({ config, dice, emit: (event) => void events.push(frozenCopy(event)) });
  if (typeof state !== 'object' || state === null) {
    throw brokenRule(definition, `setup must return the first state, an object or an array; got ${show(state)}`);
  }
  return { state: frozenCopy(state), events: Object.freeze(events) };
}

/** The runner of `step`: `apply` changes a draft, and the result shares what did not change. */
export function runOnDraft(rules: Rules, state: unknown, action: unknown, dice: Dice): Ran {
  const events: unknown[] = [];
  const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
  const turn = { config: rules.config, dice, emit, seat: rules.actor(state) };
  const next = immer.produce(state, (draft) => apply(rules, draft, action, turn));
  return { state: deepFreeze(next, state), events: Object.freeze(events) };
}

/** The runner of simulation and search: `apply` changes `own`, a private `copy` of a state. No proxy, no events. */
export function runInPlace(rules: Rules, own: unknown, action: unknown, dice: Dice, seat: number): void {
  apply(rules, own, action, { config: rules.config, dice, emit: ignore, seat });
}

function apply({ definition }: Rules, state: unknown, action: unknown, turn: Turn<unknown, unknown>): void {
  const returned: unknown = definition.apply(state, copy(action), turn);
  if (returned === undefined) return;
  throw brokenRule(definition, `apply must change the state and return nothing; it returned ${show(returned)}`);
}

function ignore(): undefined {}
