// Makes arguments safe to use when they come from inside an immer `produce`, as they do in a Redux Toolkit slice.
import { current, isDraft, original } from 'immer';
import { deepFreeze, frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/tree.js';

/**
 * Returns a version of an argument that is safe to keep and to draft. A draft is copied because it is revoked when its
 * slice returns. A class instance is frozen because immer would let a rule write straight through to it. Plain JSON is
 * returned as it is.
 */
export function snapshotIfDraft<Value>(value: Value): Value {
  if (!needsSnapshot(value)) return value;
  try {
    return deepFreeze(current<unknown>(value) as Value) ?? frozenCopy(value);
  } catch {
    // immer's `current` throws if the value merely contains drafts, or if the drafts belong to an older immer.
    return frozenCopy(value);
  }
}

function needsSnapshot(value: unknown): boolean {
  if (Object.isFrozen(value)) return false;
  return isDraft(value) || !(isRecord(value) || Array.isArray(value)) || Object.values(value).some(needsSnapshot);
}

/**
 * The key under which a game keeps a function that returns the game itself. immer does not wrap functions in drafts, so
 * calling that function on a draft gives the original game.
 */
export const ITSELF: unique symbol = Symbol.for('rollstep.itself');

/**
 * Returns the object that a draft was made from, for a value that is never changed. `original` cannot read a draft from
 * another build of immer, such as the one in Redux Toolkit 1.9, so `ITSELF` is tried next.
 */
export function originalIfDraft<Value>(value: Value): Value {
  if (!isDraft(value)) return value;
  return (original<unknown>(value) as Value) ?? (value as { [ITSELF]?: () => Value })[ITSELF]?.() ?? value;
}
