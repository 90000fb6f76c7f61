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
