import { RollstepError } from '../error.js';
import { show } from '../json/show.js';

export function badOption(name: string, expected: string, value: unknown): RollstepError {
  return new RollstepError('invalid-argument', `${name} must be ${expected}; got ${show(value)}.`);
}

/** Lets the compiler accept the index that `map` passes in place of options, by sharing a member with numbers. */
export interface OrIndex {
  readonly valueOf?: unknown;
}

/** Whether an argument is the key that `map`, `forEach` or `reduce` gave its callback, as the collection in `next` shows. */
export function isKeyOf(next: unknown, argument: unknown): boolean {
  return Array.isArray(next) ? typeof argument === 'number' : next instanceof Map && next.has(argument);
}

/** Whether an argument could be the index that `Array.from` gives its callback, with nothing after it to tell by. */
export function isIndex(argument: unknown): boolean {
  return Number.isInteger(argument) && (argument as number) >= 0;
}

/** Whether an argument cannot be an object of options. */
export function isStray(argument: unknown): boolean {
  return typeof argument !== 'object' || argument === null || Array.isArray(argument);
}

/** The value, if it is a whole number from `least` up. */
export function checkCount(name: string, value: number, least = 1): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw badOption(name, `a whole number from ${least} up`, value);
}
