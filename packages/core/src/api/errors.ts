// How the library reports failure. A programmer's mistake throws a `RollstepError`, and bad data from outside gets a
// `Parsed` result.

/** The kinds of programmer's mistake that a `RollstepError` reports. */
export type ErrorCode =
  | 'invalid-argument'
  | 'invalid-config'
  | 'invalid-draw'
  | 'invalid-game'
  | 'invalid-rng'
  | 'invalid-seed'
  | 'broken-rule'
  | 'illegal-action'
  | 'script-mismatch'
  | 'too-many-branches'
  | 'unsolvable';

/**
 * The error that is thrown for a programmer's mistake. Its `code` is stable, but its message may be reworded.
 *
 * @example
 * ```ts
 * import { RollstepError, roll, createRng } from 'rollstep';
 *
 * try {
 *   roll(createRng(1), (dice) => dice.int(6, 1));
 * } catch (error) {
 *   if (error instanceof RollstepError) console.log(error.code); // invalid-draw
 * }
 * ```
 */
export class RollstepError extends Error {
  override readonly name: string = 'RollstepError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** The result of parsing an unknown value: either the typed value, or an error with a code and a message. */
export type Parsed<Value, Code extends string = string> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly error: { readonly code: Code; readonly message: string } };

/** Returns the message of a thrown value, even if that value is not an Error. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Makes the error that is thrown when one of a game's rules returns something that it must not. */
export function brokenRule({ id }: { readonly id: string }, problem: string): RollstepError {
  return new RollstepError('broken-rule', `A rule of ${id} is broken: ${problem}.`);
}
