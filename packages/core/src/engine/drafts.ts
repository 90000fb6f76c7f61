import { current, isDraft } from 'immer';
import { deepFreeze, frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/json.js';

/**
 * An argument that is safe to keep and to draft. Inside a Redux Toolkit slice it is a draft, which dies when the slice
 * returns; and immer would let a rule write straight through to a class instance. Plain JSON comes back as it is.
 */
export function settled<Value>(value: Value): Value {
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
