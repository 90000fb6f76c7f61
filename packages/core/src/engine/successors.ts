import { RollstepError } from '../error.js';
import { copy } from '../json/copy.js';
import type { Branches } from '../random/branches.js';
import type { Rules } from './rules.js';
import { runInPlace, runSetup } from './runners.js';
import { parseState } from './step.js';

/** Runs an action once for each branch of its dice. While `visit` runs, `branches` tells of that branch. */
export function forEachSuccessor(
  rules: Rules,
  branches: Branches,
  state: unknown,
  action: unknown,
  visit: (next: unknown) => void,
): void {
  const seat = rules.actor(state);
  do {
    const next = copy(state);
    runInPlace(rules, next, action, branches.dice, seat);
    visit(next);
  } while (branches.next());
}

/** Visits `from`, or if there is none, the start that each branch of the setup gives. */
export function forEachStart(rules: Rules, branches: Branches, from: unknown, visit: (start: unknown) => void): void {
  if (from !== undefined) return visit(checkedState(rules, 'from', from));
  do visit(runSetup(rules, branches.dice).state);
  while (branches.next());
}

export function checkedState(rules: Rules, name: string, state: unknown): unknown {
  const parsed = parseState(rules, state);
  if (parsed.ok) return state;
  throw new RollstepError('invalid-argument', `${name} must be a state. ${parsed.error.message}`);
}
