import assert from 'node:assert/strict';

/** The functions that have been through `asCallback`. */
export const calledBack = new Set<unknown>();

/** What can be compared of a result: its JSON, or all that it yields. */
const textOf = (result: unknown) =>
  JSON.stringify(
    typeof result === 'object' && result !== null && 'return' in result ? [...(result as Generator)] : result,
    (_key, value) => (typeof value === 'bigint' ? String(value) : value),
  );

/**
 * Calls `fn`, and then binds all but its last argument and hands it to `map`, `forEach` and, unless `listsOnly`, to
 * `Array.from` and a Map, as plain JavaScript may. It must give the same result each time.
 */
export function asCallback<Args extends unknown[], Result>(
  fn: (...args: Args) => Result,
  args: Args,
  listsOnly = false,
) {
  calledBack.add(fn);
  const result = fn(...args);
  const expected = textOf(fn(...args));
  const bound = (fn as unknown as (...args: unknown[]) => unknown).bind(null, ...args.slice(0, -1));
  const items = [args.at(-1), args.at(-1)];
  items.forEach(bound);
  const results = items.map(bound);
  if (!listsOnly) {
    results.push(...Array.from(items, bound));
    new Map([['key', items[0]]]).forEach(bound);
  }
  for (const other of results) assert.equal(textOf(other), expected, `${fn.name} gives another result as a callback`);
  return result;
}
