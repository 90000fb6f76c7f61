import { isRecord } from './tree.js';

/** A mutable deep copy of a JSON tree. An object that stood in two places becomes two objects. */
export function copy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++) items.push(copy(value[index]));
    return items as Value;
  }
  // Key by key, which is faster than a spread once more than a few shapes have passed through here.
  const result = {} as Value;
  for (const key in value) {
    const child = value[key];
    result[key] = typeof child === 'object' && child !== null ? copy(child) : child;
  }
  return result;
}

/** `after`, with each part that equals the same part of `before` replaced by that part. It changes `after` in place. */
export function shareUnchanged(before: unknown, after: unknown): unknown {
  const bothArrays = Array.isArray(before) && Array.isArray(after);
  if (!bothArrays && !(isRecord(before) && isRecord(after))) return after;
  // A rule may have stored a part of the config, which is frozen.
  if (Object.isFrozen(after)) return after;
  const [old, next] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  const [oldKeys, keys] = [Object.keys(old), Object.keys(next)];
  let unchanged = keys.length === oldKeys.length;
  for (const [at, key] of keys.entries()) {
    next[key] = shareUnchanged(old[key], next[key]);
    unchanged &&= key === oldKeys[at] && Object.is(next[key], old[key]);
  }
  return unchanged ? before : after;
}

/** For a changed copy of a frozen object or array, the only keys under which it may hold something new. */
export type ChangedKeys = ReadonlyMap<unknown, readonly PropertyKey[]>;

/** Freezes a value in place, class instances too, down to the parts that are frozen already. */
export function deepFreeze<Value>(value: Value, changed?: ChangedKeys): Value {
  // A typed array cannot be frozen.
  if (typeof value !== 'object' || Object.isFrozen(value) || ArrayBuffer.isView(value)) return value;
  const parts = Object.freeze(value) as Record<PropertyKey, unknown>;
  const keys = changed?.get(value);
  if (keys) {
    // A deleted key is listed too, and must not lead into a prototype.
    for (const key of keys)
      if (typeof parts[key] === 'object' && Object.hasOwn(parts, key)) deepFreeze(parts[key], changed);
  } else if (Array.isArray(value)) {
    // V8 reads a frozen array slowly, and spreads one fast.
    const items = [...(value as unknown[])];
    for (const item of items) deepFreeze(item, changed);
  } else {
    for (const key in parts) if (typeof parts[key] === 'object') deepFreeze(parts[key], changed);
  }
  return value;
}

/** A frozen deep copy, which reads through drafts. What is not JSON is frozen where it stands, for the test kit to report. */
export function frozenCopy<Value>(value: Value): Value {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as Value;
  if (!isRecord(value)) return deepFreeze(value);
  // Key by key: V8 is slow to freeze an object that a spread made.
  const result: Record<string, unknown> = {};
  for (const key in value) {
    const child = value[key];
    // In a `for in` loop, V8 answers this form of the question without a call.
    if (Object.prototype.hasOwnProperty.call(value, key))
      result[key] = typeof child === 'object' ? frozenCopy(child) : child;
  }
  return Object.freeze(result) as Value;
}
