// Checks that a value from outside the engine is plain JSON, and copies it in the same pass, so that the caller cannot
// change the value after it has been checked.

import { show, showPath } from './show.js';
import { isRecord, type Json } from './tree.js';

/** The deepest that an action, config, state or log line may nest. The limit also catches circular references. */
export const MAX_DEPTH = 100;

/** The copy of a valid JSON value, or a message that says where the value is not JSON. */
export type ValidJson = { ok: true; value: Json } | { ok: false; problem: string };

/** Extra checks that `cloneValidJson` can make. */
interface Strictness {
  /** Refuses a key whose value is `undefined`. By default such a key is left out of the copy. */
  undefinedKeys?: boolean;
  /** Refuses the string "__proto__", which a rule might use as a key. By default the string is allowed. */
  protoStrings?: boolean;
}

/**
 * Returns a deep copy of a value, or says where the value is not JSON. `name` is what the message calls the value, such
 * as "state". This function never throws, even if a getter does.
 */
export function cloneValidJson(value: unknown, name: string, strictness: Strictness = {}): ValidJson {
  try {
    return { ok: true, value: cloneValue(value, 0, strictness) };
  } catch (thrown) {
    if (!(thrown instanceof NotJsonError))
      return { ok: false, problem: `${name} threw when it was read; pass plain JSON` };
    return { ok: false, problem: `${showPath([name, ...thrown.path.slice(0, 12)])} ${thrown.message}` };
  }
}

/** Thrown at a value that is not JSON. Each enclosing object or array adds its key to `path` as the error passes. */
class NotJsonError extends Error {
  readonly path: PropertyKey[] = [];
}

function cloneValue(value: unknown, depth: number, strictness: Strictness): Json {
  if (typeof value === 'string') {
    if (strictness.protoStrings && value === '__proto__')
      throw new NotJsonError('is "__proto__", a name that is reserved');
    return value;
  }
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (depth >= MAX_DEPTH) throw new NotJsonError(`nests more than ${MAX_DEPTH} levels deep, or contains itself`);

  if (Array.isArray(value)) {
    const items: Json[] = [];
    for (let index = 0; index < value.length; index++) items.push(cloneChild(value[index], index, depth, strictness));
    return items;
  }
  if (!isRecord(value)) {
    throw new NotJsonError(
      `is ${show(value)}; expected JSON: null, a boolean, finite number, string, array or plain object`,
    );
  }
  const record: Record<string, Json> = {};
  for (const key of Object.keys(value)) {
    if (key === '__proto__') throw new NotJsonError('has the key "__proto__", a name that is reserved');
    const child = value[key];
    if (child !== undefined || strictness.undefinedKeys) record[key] = cloneChild(child, key, depth, strictness);
  }
  return record;
}

function cloneChild(child: unknown, key: PropertyKey, depth: number, strictness: Strictness): Json {
  try {
    return cloneValue(child, depth + 1, strictness);
  } catch (thrown) {
    if (thrown instanceof NotJsonError) thrown.path.unshift(key);
    throw thrown;
  }
}
