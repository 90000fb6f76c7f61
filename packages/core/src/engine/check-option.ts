import { RollstepError } from '../error.js';
import { show } from '../json/show.js';

export function badOption(name: string, expected: string, value: unknown): RollstepError {
  return new RollstepError('invalid-argument', `${name} must be ${expected}; got ${show(value)}.`);
}

/** The value, if it is a whole number from `least` up. */
export function checkCount(name: string, value: number, least = 1): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw badOption(name, `a whole number from ${least} up`, value);
}
