// Compares the JSON values that the pages show, and puts them into words.

/** An object or an array. */
export type Tree = Readonly<Record<string, unknown>>;

export const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

/** Whether two JSON values are equal, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isTree(a) || !isTree(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]));
}

/** Writes a value without quotation marks, so that `{ suit: 'oak', rank: 3 }` becomes `suit oak, rank 3`. */
export function inWords(value: unknown): string {
  if (!isTree(value)) return value === '' ? '""' : String(value);
  const parts = Object.entries(value).map(([key, part]) => {
    const words = isTree(part) ? `(${inWords(part)})` : inWords(part);
    return Array.isArray(value) ? words : `${key} ${words}`;
  });
  return parts.join(', ') || 'none';
}
