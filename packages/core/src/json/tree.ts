/** A value that survives `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** The keys and indices that lead to a place in a tree. */
export type Path = readonly PropertyKey[];

/** True for an object literal, from this realm or another (Jest runs tests in one of its own). */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The value at a path, or `undefined`. Inherited keys do not count. */
export function valueAt(tree: unknown, path: Path): unknown {
  let value = tree;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<PropertyKey, unknown>)[key];
  }
  return value;
}

/** The path that `player.cards[2]` or `player.cards.2` names. */
export function readPath(text: string): string[] {
  return text.split(/[.[\]]+/).filter((key) => key !== '');
}

/** A tree like `tree`, with `value` at `path`. It shares all the rest. */
export function withValueAt(tree: unknown, path: Path, value: unknown): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = withValueAt(valueAt(tree, [key]), rest, value);
  if (!Array.isArray(tree)) return { ...(tree as object), [key]: child };
  return tree.map((item: unknown, index) => (index === Number(key) ? child : item));
}

/** Whether a JSON tree has more than `limit` values, at all levels together. */
export function hasMoreValues(tree: unknown, limit: number): boolean {
  let left = limit - 1;
  function exceeds(value: unknown): boolean {
    if (typeof value !== 'object' || value === null) return false;
    const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
    left -= parts.length;
    return left < 0 || parts.some(exceeds);
  }
  return exceeds(tree);
}
