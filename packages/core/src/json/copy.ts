import { isRecord } from './json.js';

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

/**
 * Freezes a value in place, class instances too, down to the parts that are frozen already. What it shares with a
 * frozen `before` is skipped by identity, which is far quicker than asking.
 */
export function deepFreeze<Value>(value: Value, before?: Value): Value {
  // A typed array cannot be frozen.
  if (typeof value !== 'object' || Object.isFrozen(value) || ArrayBuffer.isView(value)) return value;
  const parts = Object.freeze(value) as Record<PropertyKey, unknown>;
  const old = ((Object.isFrozen(before) && before) || {}) as typeof parts;
  if (Array.isArray(value)) {
    // V8 reads a frozen array slowly, and spreads one fast.
    const [items, olds] = [[...(value as unknown[])], Array.isArray(old) ? [...(old as unknown[])] : []];
    for (let index = 0; index < items.length; index++)
      if (items[index] !== olds[index]) deepFreeze(items[index], olds[index]);
  } else {
    for (const key in parts) if (parts[key] !== old[key]) deepFreeze(parts[key], old[key]);
  }
  return value;
}

/** A frozen deep copy, which reads through drafts. What is not JSON is frozen where it stands, for the test kit to report. */
export function frozenCopy<Value>(value: Value): Value {
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as Value;
  if (!isRecord(value)) return deepFreeze(value);
  // Key by key: V8 is slow to freeze an object that a spread made.
  const result: Record<string, unknown> = {};
  for (const key of Object.keys(value)) result[key] = frozenCopy(value[key]);
  return Object.freeze(result) as Value;
}
