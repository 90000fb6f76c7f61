import { type Path, valueAt } from './tree.js';

type Tree = Record<string, unknown>;

/** One place where two trees differ. A side that has no such place is `undefined`. */
export interface Difference {
  readonly path: Path;
  readonly before: unknown;
  readonly after: unknown;
}

function alike(a: unknown, b: unknown): boolean {
  return typeof a === 'object' && typeof b === 'object' && !!a && !!b && Array.isArray(a) === Array.isArray(b);
}

/** Equality of JSON trees, whatever the order of their keys. A key that holds `undefined` counts as absent. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!alike(a, b)) return Object.is(a, b);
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

/** Every place where two JSON trees differ, in the order of the first one's keys. */
export function* differences(before: unknown, after: unknown, path: Path = []): Generator<Difference, undefined> {
  if (equal(before, after)) return;
  if (!alike(before, after)) {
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
