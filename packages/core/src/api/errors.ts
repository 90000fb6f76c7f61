/** The kinds of programmer's mistake. Data from outside gets a result instead. */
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

/** Thrown for a programmer's mistake. `code` is stable; the message may be reworded. */
export class RollstepError extends Error {
  override readonly name: string = 'RollstepError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** What a parser makes of an unknown value. */
export type Parsed<Value, Code extends string = string> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly error: { readonly code: Code; readonly message: string } };

/** The message of whatever was thrown, even if it is not an Error. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The error for a rule that gave an answer which it must not. */
export function brokenRule({ id }: { readonly id: string }, problem: string): RollstepError {
  return new RollstepError('broken-rule', `A rule of ${id} is broken: ${problem}.`);
}
