import { RollstepError } from '../error.js';
import { copy } from '../json/copy.js';
import type { Branches } from '../random/branches.js';
import type { Rules } from './rules.js';
import { type Runner, successor } from './runner.js';
import { parseState } from './step.js';

/** Runs an action once for each branch of its dice. While `visit` runs, `branches` tells of that branch. */
export function forEachSuccessor(
  runner: Runner,
  branches: Branches,
  state: unknown,
  action: unknown,
  visit: (next: unknown) => void,
  seat: number = runner.actor(state),
): void {
  branches.forEach(() => visit(successor(runner, state, action, branches.dice, seat)));
}

/** A private copy of a state that a caller gave. One that fails the schema throws. */
export function checkedState(rules: Rules, name: string, state: unknown): unknown {
  const parsed = parseState(rules, state);
  if (parsed.ok) return copy(state);
  throw new RollstepError('invalid-argument', `${name} must be a state. ${parsed.error.message}`);
}

/** The same for the option `from`, which may be left out. */
export function checkedFrom(rules: Rules, from: unknown): unknown {
  return from === undefined ? from : checkedState(rules, 'from', from);
}

/** Every step that can be played in an unfinished state: each actor's actions, then each seat's `anytime` actions. */
export function everyMove(rules: Rules, state: unknown): [seat: number, action: unknown][] {
  const movesOf = (seats: readonly number[], list: Rules['anytime']): [number, unknown][] =>
    seats.flatMap((seat) => list(state, seat).map((action): [number, unknown] => [seat, action]));
  const inTurn = movesOf(rules.actors(state), rules.actions);
  return rules.namesSeats ? [...inTurn, ...movesOf([...Array(rules.seats).keys()], rules.anytime)] : inTurn;
}
