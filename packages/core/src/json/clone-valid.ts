import { show, showPath } from './show.js';
import { isRecord, type Json } from './tree.js';

/** How deep an action, config, state or log line may nest. It also ends a cycle. */
export const MAX_DEPTH = 100;

export type ValidJson = { ok: true; value: Json } | { ok: false; problem: string };

interface Strictness {
  /** Report a key whose value is `undefined`, where by default it counts as absent. */
  undefinedKeys?: boolean;
  /** Report the string "__proto__", which a rule might use as a key. */
  protoStrings?: boolean;
}

class Fault extends Error {
  readonly path: PropertyKey[] = [];
}

/** Takes a private copy of any value, or says where it is not a JSON tree. It never throws. */
export function cloneValidJson(value: unknown, name: string, strictness: Strictness = {}): ValidJson {
  try {
    return { ok: true, value: walk(value, 0, strictness) };
  } catch (thrown) {
    if (!(thrown instanceof Fault)) return { ok: false, problem: `${name} threw when it was read; pass plain JSON` };
    return { ok: false, problem: `${showPath([name, ...thrown.path.slice(0, 12)])} ${thrown.message}` };
  }
}

function walk(value: unknown, depth: number, strictness: Strictness): Json {
  if (typeof value === 'string') {
    if (strictness.protoStrings && value === '__proto__') throw new Fault('is "__proto__", a name that is reserved');
    return value;
  }
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (depth >= MAX_DEPTH) throw new Fault(`nests more than ${MAX_DEPTH} levels deep, or contains itself`);

  if (Array.isArray(value)) {
    const items: Json[] = [];
    for (let index = 0; index < value.length; index++) items.push(walkChild(value[index], index, depth, strictness));
    return items;
  }
  if (!isRecord(value)) {
    throw new Fault(`is ${show(value)}; expected JSON: null, a boolean, finite number, string, array or plain object`);
  }
  const record: Record<string, Json> = {};
  for (const key of Object.keys(value)) {
    if (key === '__proto__') throw new Fault('has the key "__proto__", a name that is reserved');
    const child = value[key];
    if (child !== undefined || strictness.undefinedKeys) record[key] = walkChild(child, key, depth, strictness);
  }
  return record;
}

function walkChild(child: unknown, key: PropertyKey, depth: number, strictness: Strictness): Json {
  try {
    return walk(child, depth + 1, strictness);
  } catch (thrown) {
    if (thrown instanceof Fault) thrown.path.unshift(key);
    throw thrown;
  }
}
