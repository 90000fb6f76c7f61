// Detects misspelt names by their restricted Damerau-Levenshtein distance (Damerau 1964; Levenshtein 1966). The
// recursion is exponential in the number of edits, so it assumes a limit of one or two.

/**
 * Whether `typed` looks like a misspelling of `name`. Case, spaces, dashes and underscores are ignored. One edit is
 * allowed, or two if the name is long or `typed` is a shorter word with the same first and last letters.
 */
export function isNearMiss(typed: string, name: string): boolean {
  const [a, b] = [typed, name].map((word) => word.toLowerCase().replace(/[\s_-]/g, '')) as [string, string];
  const abridged = a.length < b.length && a[0] === b[0] && a.at(-1) === b.at(-1);
  return typed !== name && isWithinEdits(a, b, b.length > 7 || abridged ? 2 : 1);
}

/** Whether at most `edits` insertions, deletions, substitutions or swaps of neighbouring letters turn `a` into `b`. */
function isWithinEdits(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithinEdits(a.slice(1), b.slice(1), edits);
  if (edits === 0) return false;
  const after = (fromA: number, fromB: number): boolean => isWithinEdits(a.slice(fromA), b.slice(fromB), edits - 1);
  return after(1, 0) || after(0, 1) || after(1, 1) || (a[0] === b[1] && a[1] === b[0] && after(2, 2));
}
