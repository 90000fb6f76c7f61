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
  branches.forEach(() => {
    const next = copy(state);
    runInPlace(rules, next, action, branches.dice, seat);
    visit(next);
  });
}

/** Visits `from`, or if there is none, the start that each branch of the setup gives. */
export function forEachStart(rules: Rules, branches: Branches, from: unknown, visit: (start: unknown) => void): void {
  if (from !== undefined) return branches.forEach(() => visit(checkedState(rules, 'from', from)));
  branches.forEach(() => visit(runSetup(rules, branches.dice).state));
}

/** A private copy of a state that a caller gave. One that fails the schema throws. */
export function checkedState(rules: Rules, name: string, state: unknown): unknown {
  const parsed = parseState(rules, state);
  if (parsed.ok) return copy(state);
  throw new RollstepError('invalid-argument', `${name} must be a state. ${parsed.error.message}`);
}
