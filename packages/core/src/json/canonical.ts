// Gives JSON values a canonical text and a fixed order, neither of which depends on the order of their keys.

import { isRecord } from './tree.js';

/** Writes a value as JSON with sorted keys, so that two JSON values get the same text exactly when they are equal. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

/**
 * Returns a sorted copy of a list of JSON values. Numbers come first, in ascending order, and all other values follow
 * in the order of their canonical text.
 */
export function sortedJson<Value>(values: readonly Value[]): Value[] {
  const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  if (numbers.length === values.length) return numbers;
  const rest = values
    .filter((value) => typeof value !== 'number')
    .map((value) => ({ value, text: typeof value === 'object' ? canonical(value) : JSON.stringify(value) }))
    .sort((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
  return [...numbers, ...rest.map(({ value }) => value)];
}
