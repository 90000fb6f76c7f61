import { RollstepError } from '../error.js';

/** The error for a rule that gave an answer which it must not. */
export function brokenRule({ id }: { readonly id: string }, problem: string): RollstepError {
  return new RollstepError('broken-rule', `A rule of ${id} is broken: ${problem}.`);
}
