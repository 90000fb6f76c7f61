// Deep copies and deep freezing of JSON values. These run on every step, so they are written for speed in V8.
import { isRecord } from './tree.js';

/** Returns a mutable deep copy of a JSON tree. An object that appears in two places becomes two objects. */
export function copy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++) items.push(copy(value[index]));
    return items as Value;
  }
  // Copying key by key is faster than a spread once this function has seen more than a few object shapes.
  const result = {} as Value;
  for (const key in value) {
    const child = value[key];
    result[key] = typeof child === 'object' && child !== null ? copy(child) : child;
  }
  return result;
}

/**
 * Restores structural sharing. It changes `after` in place, so that each part that equals the same part of `before` is
 * replaced by that part.
 */
export function shareUnchanged(before: unknown, after: unknown): unknown {
  // A rule may have put a part of the config into the state. That part is frozen, so it is left as it is.
  if (typeof after !== 'object' || Object.isFrozen(after)) return after;
  if (Array.isArray(before) && Array.isArray(after)) {
    // V8 spreads a frozen array much faster than it reads one item by item.
    const oldItems = [...(before as unknown[])];
    let unchanged = after.length === oldItems.length;
    for (let index = 0; index < after.length; index++) {
      after[index] = shareUnchanged(oldItems[index], after[index]);
      unchanged &&= Object.is(after[index], oldItems[index]);
    }
    return unchanged ? before : after;
  }
  if (!isRecord(before) || !isRecord(after)) return after;
  const [oldKeys, keys] = [Object.keys(before), Object.keys(after)];
  let unchanged = keys.length === oldKeys.length;
  for (const [at, key] of keys.entries()) {
    after[key] = shareUnchanged(before[key], after[key]);
    unchanged &&= key === oldKeys[at] && Object.is(after[key], before[key]);
  }
  return unchanged ? before : after;
}

/** An array of at most this length is quicker to walk whole than to compare with its earlier version. */
const SHORT_ARRAY = 8;

/**
 * Freezes a value in place, including class instances, and stops at parts that are frozen already. If the value is a
 * changed copy of `before`, an item that a long array shares with its frozen earlier version is skipped, because
 * comparing two items is much faster than asking whether one is frozen.
 */
export function deepFreeze<Value>(value: Value, before?: unknown): Value {
  if (needsFreezing(value)) freezeChanged(value, before);
  return value;
}

function needsFreezing(value: unknown): value is Parts {
  // A typed array cannot be frozen.
  return typeof value === 'object' && !Object.isFrozen(value) && !ArrayBuffer.isView(value);
}

type Parts = Record<string | number, unknown>;

/** Freezes a value before its parts, so that a value that contains itself does not recurse forever. */
function freezeChanged(value: Parts, before: unknown): void {
  const oldParts = before as Parts | null | undefined;
  // V8 reads a frozen array slowly, so the items are searched before the array is frozen.
  const indices = Array.isArray(value) && indicesToFreeze(value, before);
  Object.freeze(value);
  if (indices) {
    for (const index of indices) deepFreeze(value[index], oldParts?.[index]);
    return;
  }
  for (const key in value) {
    const part = value[key];
    if (needsFreezing(part)) freezeChanged(part, oldParts?.[key]);
  }
}

/** Lists the items that need freezing. Those that a long array shares with its frozen earlier version are not examined. */
function indicesToFreeze(items: readonly unknown[], before: unknown): number[] {
  // Only arrays of objects are compared, because V8 makes `!==` slow once it has seen strings and numbers there too.
  const isComparable = items.length > SHORT_ARRAY && typeof items[0] === 'object' && Array.isArray(before);
  // V8 spreads a frozen array much faster than it reads one item by item.
  const oldItems = isComparable && Object.isFrozen(before) ? [...(before as unknown[])] : [];
  const compared = Math.min(items.length, oldItems.length);
  const indices: number[] = [];
  for (let index = 0; index < compared; index++) {
    // Skipping four equal items at a time saves about a third of this loop's time.
    while (
      index + 4 < compared &&
      items[index] === oldItems[index] &&
      items[index + 1] === oldItems[index + 1] &&
      items[index + 2] === oldItems[index + 2] &&
      items[index + 3] === oldItems[index + 3]
    )
      index += 4;
    if (items[index] !== oldItems[index]) indices.push(index);
  }
  for (let index = compared; index < items.length; index++) if (typeof items[index] === 'object') indices.push(index);
  return indices.filter((index) => needsFreezing(items[index]));
}

/**
 * Returns a frozen deep copy, even of an immer draft. A part that is not JSON is frozen in place, so that the test kit
 * can report it.
 */
export function frozenCopy<Value>(value: Value): Value {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as Value;
  if (!isRecord(value)) return deepFreeze(value);
  // The copy is made key by key, because V8 is slow to freeze an object that a spread made.
  const result: Record<string, unknown> = {};
  for (const key in value) {
    const child = value[key];
    // In a `for in` loop, V8 optimizes `hasOwnProperty.call` away, but not `Object.hasOwn`.
    if (Object.prototype.hasOwnProperty.call(value, key))
      result[key] = typeof child === 'object' ? frozenCopy(child) : child;
  }
  return Object.freeze(result) as Value;
}
