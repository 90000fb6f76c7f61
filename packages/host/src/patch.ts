// The difference between two JSON values, in a compact form. A host sends these in place of whole snapshots.

/**
 * How to turn one value into another.
 * - A string, number, boolean or `null` replaces the value, and so does `{ to }`, which holds an object or an array.
 * - `{}` deletes a member.
 * - `{ at: [start, count, ...items] }` splices an array.
 * - An array alternates places and the patches for them. A place in an array is an index. In an object it is the rank of
 *   a key among the sorted keys that the object had, or else the name of a new key.
 */
export type Patch =
  | string
  | number
  | boolean
  | null
  | { readonly to?: unknown; readonly at?: readonly [number, number, ...unknown[]] }
  | readonly Patch[];

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

/** JSON drops a member that is `undefined`, so the client never has its key. */
const sortedKeys = (tree: Tree): string[] =>
  Object.keys(tree)
    .filter((key) => tree[key] !== undefined)
    .sort();

/** Returns the patch from `before` to `after`, or `undefined` if they are equal. Parts that they share are skipped. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (!isTree(after)) return after === undefined ? {} : after;
  if (!isTree(before) || Array.isArray(before) !== Array.isArray(after)) return { to: after };
  return Array.isArray(before) ? diffArrays(before, after as Tree & unknown[]) : diffObjects(before, after);
}

function diffObjects(before: Tree, after: Tree): Patch | undefined {
  const oldKeys = Object.keys(before);
  let patch: Patch[] | undefined;
  let kept = 0;
  for (const key in after) {
    // Keys nearly always come in the same order, which saves looking them up.
    const isKept = key === oldKeys[kept] || Object.hasOwn(before, key);
    if (isKept) kept++;
    const part = diff(isKept ? before[key] : undefined, after[key]);
    if (part !== undefined) (patch ??= []).push(key, part);
  }
  if (kept < oldKeys.length)
    for (const key of oldKeys)
      if (!Object.hasOwn(after, key) && before[key] !== undefined) (patch ??= []).push(key, {});
  return patch && withRanks(patch, before, oldKeys);
}

/** Replaces each key in an object's patch by its rank, if the object had that key. */
function withRanks(patch: Patch[], before: Tree, oldKeys: readonly string[]): Patch {
  // For a few changes, counting the keys that come first is quicker than sorting them all.
  const ranks = patch.length > 16 ? new Map(sortedKeys(before).map((key, rank) => [key, rank])) : undefined;
  for (let at = 0; at < patch.length; at += 2) {
    const key = patch[at] as string;
    if (!Object.hasOwn(before, key) || before[key] === undefined) continue;
    let rank = ranks?.get(key) ?? 0;
    if (!ranks) for (const other of oldKeys) if (other < key && before[other] !== undefined) rank++;
    patch[at] = rank;
  }
  return patch;
}

/** JSON writes an item that is `undefined` as `null`. */
const diffItems = (before: unknown, after: unknown): Patch | undefined => diff(before ?? null, after ?? null);

/** Leaves out the items that both arrays begin and end with, so that a card taken from a hand costs only its index. */
function diffArrays(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  if (before.length === after.length) {
    let patch: Patch[] | undefined;
    for (let index = 0; index < after.length; index++) {
      const part = diffItems(before[index], after[index]);
      if (part !== undefined) (patch ??= []).push(index, part);
    }
    return patch;
  }
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && diffItems(before[start], after[start]) === undefined) start++;
  while (
    start + end < shorter &&
    diffItems(before[before.length - 1 - end], after[after.length - 1 - end]) === undefined
  )
    end++;
  return { at: [start, before.length - start - end, ...after.slice(start, after.length - end)] };
}

/** Returns `before` with a patch applied. It changes nothing in place, and shares every part that the patch leaves alone. */
export function applyPatch(before: unknown, patch: Patch): unknown {
  if (!isTree(patch)) return patch;
  if (!Array.isArray(patch)) {
    const { to, at } = patch;
    if (!at) return to;
    const [start, count, ...items] = at;
    return [...(before as unknown[]).slice(0, start), ...items, ...(before as unknown[]).slice(start + count)];
  }
  const places = patch as readonly Patch[];
  if (Array.isArray(before)) {
    const items = [...(before as unknown[])];
    for (let at = 0; at < places.length; at += 2)
      items[places[at] as number] = applyPatch(items[places[at] as number], places[at + 1]!);
    return items;
  }
  const keys = sortedKeys(before as Tree);
  const members = new Map(Object.entries(before as Tree));
  for (let at = 0; at < places.length; at += 2) {
    const place = places[at] as number | string;
    const key = typeof place === 'number' ? keys[place]! : place;
    members.set(key, applyPatch(members.get(key), places[at + 1]!));
  }
  return Object.fromEntries([...members].filter(([, value]) => value !== undefined));
}
