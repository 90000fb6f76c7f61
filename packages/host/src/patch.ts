// The difference between two JSON values, in a compact form. A host sends these in place of whole snapshots.

/**
 * How to turn one value into another: `[]` deletes it, `[value]` replaces it, `[start, count, items]` splices an array,
 * and an object patches the keys or indices that it names.
 */
export type Patch =
  readonly [] | readonly [unknown] | readonly [number, number, readonly unknown[]] | { readonly [key: string]: Patch };

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

/** Sets a member. Assigning to the key `__proto__` would set the object's prototype instead. */
function set(tree: Tree, key: string, value: unknown): void {
  if (key === '__proto__')
    Object.defineProperty(tree, key, { value, enumerable: true, writable: true, configurable: true });
  else tree[key] = value;
}

/** Returns the patch from `before` to `after`, or `undefined` if they are equal. Parts that they share are skipped. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return diffArrays([...before], [...after]);
  if (!isTree(before) || !isTree(after) || Array.isArray(before) || Array.isArray(after))
    return after === undefined ? [] : [after];
  let patch: Record<string, Patch> | undefined;
  for (const key in after) {
    const part = diff(Object.hasOwn(before, key) ? before[key] : undefined, after[key]);
    if (part) set((patch ??= {}), key, part);
  }
  for (const key in before) if (!Object.hasOwn(after, key)) set((patch ??= {}), key, []);
  return patch;
}

/** Leaves out the items that both arrays begin and end with, so that a card taken from a hand costs only its index. */
function diffArrays(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  if (before.length === after.length) {
    let patch: Record<string, Patch> | undefined;
    for (let index = 0; index < after.length; index++) {
      // JSON writes an item that is `undefined` as `null`.
      const part = diff(before[index] ?? null, after[index] ?? null);
      if (part) (patch ??= {})[index] = part;
    }
    return patch;
  }
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && !diff(before[start], after[start])) start++;
  while (start + end < shorter && !diff(before[before.length - 1 - end], after[after.length - 1 - end])) end++;
  return [start, before.length - start - end, after.slice(start, after.length - end)];
}

/** Returns `before` with a patch applied. It changes nothing in place, and shares every part that the patch leaves alone. */
export function applyPatch(before: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) {
    if (patch.length < 3) return patch[0];
    const [start, count, items] = patch as [number, number, unknown[]];
    return [...(before as unknown[]).slice(0, start), ...items, ...(before as unknown[]).slice(start + count)];
  }
  const after = (Array.isArray(before) ? [...(before as unknown[])] : { ...(before as Tree) }) as Tree;
  for (const [key, part] of Object.entries(patch as Record<string, Patch>)) {
    const value = applyPatch(after[key], part);
    if (value === undefined) delete after[key];
    else set(after, key, value);
  }
  return after;
}
