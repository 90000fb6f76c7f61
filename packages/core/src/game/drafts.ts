import { current, isDraft, original } from 'immer';
import { deepFreeze, frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/tree.js';

/**
 * An argument that is safe to keep and to draft. Inside a Redux Toolkit slice it is a draft, which dies when the slice
 * returns; and immer would let a rule write straight through to a class instance. Plain JSON comes back as it is.
 */
export function snapshotIfDraft<Value>(value: Value): Value {
  if (!isLive(value)) return value;
  try {
    return deepFreeze(current<unknown>(value) as Value) ?? frozenCopy(value);
  } catch {
    // It only holds drafts, or they are of an older immer.
    return frozenCopy(value);
  }
}

function isLive(value: unknown): boolean {
  if (Object.isFrozen(value)) return false;
  return isDraft(value) || !(isRecord(value) || Array.isArray(value)) || Object.values(value).some(isLive);
}

/** The key of a function that returns the object itself. Immer hands out a function as it is, even from a draft. */
export const ITSELF: unique symbol = Symbol.for('rollstep.itself');

/**
 * What a draft was made from, for a value that is never changed. `original` cannot read a draft of another build of
 * immer, such as the one in Redux Toolkit 1.9, so a game also has a way back to itself.
 */
export function originalIfDraft<Value>(value: Value): Value {
  if (!isDraft(value)) return value;
  return (original<unknown>(value) as Value) ?? (value as { [ITSELF]?: () => Value })[ITSELF]?.() ?? value;
}
