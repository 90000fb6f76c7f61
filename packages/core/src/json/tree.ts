// The type of JSON values, and functions that read or replace the part of a value that a path leads to.

/** A value that survives `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** The keys and indices that lead from the root of a JSON value to one of its parts. */
export type Path = readonly PropertyKey[];

/**
 * Tests whether a value is a plain object, and not an array or a class instance. An object from another JavaScript
 * realm also passes, because Jest runs tests in a realm of its own.
 */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Returns the value at a path, or `undefined` if there is none. Inherited properties are ignored. */
export function valueAt(tree: unknown, path: Path): unknown {
  let value = tree;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<PropertyKey, unknown>)[key];
  }
  return value;
}

/** Splits a path written as `player.cards[2]` or `player.cards.2` into its keys. */
export function readPath(text: string): string[] {
  return text.split(/[.[\]]+/).filter((key) => key !== '');
}

/** Returns a copy of `tree` that has `value` at `path`. Everything off the path is shared with the original. */
export function withValueAt(tree: unknown, path: Path, value: unknown): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = withValueAt(valueAt(tree, [key]), rest, value);
  if (!Array.isArray(tree)) return { ...(tree as object), [key]: child };
  return tree.map((item: unknown, index) => (index === Number(key) ? child : item));
}

/** Tests whether a JSON value holds more than `limit` values, counting itself and every level of nesting. */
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
