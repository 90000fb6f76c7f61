import { isRecord } from './tree.js';

/** JSON with sorted keys: two trees have the same text exactly when they are equal. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

/** A new array of JSON values in ascending order: numbers first, by size, then the rest by their canonical JSON. */
export function sortedJson<Value>(values: readonly Value[]): Value[] {
  const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  if (numbers.length === values.length) return numbers;
  const rest = values
    .filter((value) => typeof value !== 'number')
    .map((value) => ({ value, text: typeof value === 'object' ? canonical(value) : JSON.stringify(value) }))
    .sort((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
  return [...numbers, ...rest.map(({ value }) => value)];
}
