import type { Rules } from '../engine/rules.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/json.js';

/** An action and who plays it. Only a game with `actors` or `anytime` names the seat: in any other it is the actor. */
export interface Move {
  readonly seat?: number | undefined;
  readonly action: unknown;
}

/** What a report counts an action or event as: its `type`, or else itself. */
export function kindOf(value: unknown): string {
  const kind = isRecord(value) && 'type' in value ? value.type : value;
  return typeof kind === 'string' ? kind : JSON.stringify(kind);
}

/** The seat, for spreading into a value that has no such key where none is named. */
export function naming(seat: number | undefined): { seat?: number } {
  return seat === undefined ? {} : { seat };
}

/** Each seat's `anytime` actions. */
export function anytimeOf(rules: Rules, state: unknown): (readonly unknown[])[] {
  return Array.from({ length: rules.seats }, (_, seat) => frozenCopy(rules.anytime(state, seat)));
}

/** Whether the move is one of its seat's `anytime` actions. */
export function isAnytime(rules: Rules, state: unknown, { seat, action }: Move): boolean {
  return seat !== undefined && rules.anytime(state, seat).some((listed) => equal(listed, action));
}

/** Whether an unfinished state accepts a move whose action fits the schema. */
export function isLegal(rules: Rules, state: unknown, move: Move): boolean {
  const { seat, action } = move;
  if (isAnytime(rules, state, move)) return true;
  if (seat !== undefined && !rules.actors(state).includes(seat)) return false;
  return rules.refusal(state, action, seat) === undefined;
}
