// Compares JSON values deeply: whether two values are equal, and at which paths they differ.

import { type Path, valueAt } from './tree.js';

type Tree = Record<string, unknown>;

/** One path at which two JSON values differ. `before` or `after` is `undefined` if that value lacks the path. */
export interface Difference {
  readonly path: Path;
  readonly before: unknown;
  readonly after: unknown;
}

/** Tests two JSON values for deep equality, ignoring the order of keys. A key set to `undefined` counts as absent. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!areSameContainerKind(a, b)) return Object.is(a, b);
  if (Array.isArray(a)) {
    const other = b as unknown[];
    if (a.length !== other.length) return false;
    for (let index = 0; index < a.length; index++) if (!equal(a[index], other[index])) return false;
    return true;
  }
  for (const key in a as Tree) {
    const ours = (a as Tree)[key];
    const theirs = (b as Tree)[key];
    if (ours !== theirs && !equal(ours, theirs)) return false;
  }
  for (const key in b as Tree) if (!Object.hasOwn(a as Tree, key) && (b as Tree)[key] !== undefined) return false;
  return true;
}

/** Yields every path at which two JSON values differ, in the order of the keys of `before`. */
export function* differences(before: unknown, after: unknown, path: Path = []): Generator<Difference, undefined> {
  if (equal(before, after)) return;
  if (!areSameContainerKind(before, after)) {
    yield { path, before, after };
    return;
  }
  if (Array.isArray(before)) {
    const other = after as unknown[];
    for (let index = 0; index < Math.max(before.length, other.length); index++) {
      if (before[index] !== other[index]) yield* differences(before[index], other[index], [...path, index]);
    }
    return;
  }
  for (const key of Object.keys(before as Tree)) {
    yield* differences((before as Tree)[key], valueAt(after, [key]), [...path, key]);
  }
  for (const key of Object.keys(after as Tree)) {
    if (!Object.hasOwn(before as Tree, key)) yield* differences(undefined, (after as Tree)[key], [...path, key]);
  }
}

/** Tests whether two values are both arrays or both objects, and so can be compared member by member. */
function areSameContainerKind(a: unknown, b: unknown): boolean {
  return typeof a === 'object' && typeof b === 'object' && !!a && !!b && Array.isArray(a) === Array.isArray(b);
}
