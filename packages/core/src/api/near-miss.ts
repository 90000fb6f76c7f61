/** Whether `typed` looks like a slip for `name`: in case or punctuation, by one letter, or by two where that is no other word. */
export function isNearMiss(typed: string, name: string): boolean {
  const [a, b] = [typed, name].map((word) => word.toLowerCase().replace(/[\s_-]/g, '')) as [string, string];
  const abridged = a.length < b.length && a[0] === b[0] && a.at(-1) === b.at(-1);
  return typed !== name && within(a, b, b.length > 7 || abridged ? 2 : 1);
}

/** Whether the Damerau-Levenshtein distance is at most `edits`. */
function within(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return within(a.slice(1), b.slice(1), edits);
  if (edits === 0) return false;
  const after = (fromA: number, fromB: number): boolean => within(a.slice(fromA), b.slice(fromB), edits - 1);
  return after(1, 0) || after(0, 1) || after(1, 1) || (a[0] === b[1] && a[1] === b[0] && after(2, 2));
}
