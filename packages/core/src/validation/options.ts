// Checks the options and other arguments that a program passes in. Every check is an `Expectation`: `checkValue` applies
// one to a value, `checkMembers` to each member of an object, and `checkOptions` to the options of a public function.
import { type ErrorCode, RollstepError } from '../api/errors.js';
import { isNearMiss } from '../api/near-miss.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';

/** What a value must be: a description for the error message, and a function that tests the value. */
export type Expectation = readonly [description: string, test: (value: unknown) => boolean];

/** What a public function expects of each option that it takes. */
export type ExpectedOptions = { readonly [Key in (typeof OPTION_KEYS)[number]]?: Expectation };

/**
 * Add this to the type of an options parameter so that the compiler also accepts the index that `map` passes there.
 * It works because numbers have a `valueOf` member too.
 */
export interface OrIndex {
  readonly valueOf?: unknown;
}

/**
 * Every option that any public function takes. A program may share one options object between functions, so none of
 * these keys is ever reported as a misspelling of another.
 */
const OPTION_KEYS = [
  ...(['algorithm', 'seat', 'force', 'compact', 'after', 'anyVersion', 'rng', 'text', 'config'] as const),
  ...(['seed', 'runs', 'configs', 'invariants', 'stepInvariants', 'secrets', 'reveals', 'twin'] as const),
  ...(['from', 'tolerance', 'maxStates', 'onProgress', 'fractions', 'of', 'baseline'] as const),
  ...(['policy', 'policies', 'games', 'first', 'maxSteps', 'measures', 'groupBy', 'runName'] as const),
  ...(['iterations', 'shouldStop', 'rollout', 'sample', 'exploration'] as const),
  ...(['paths', 'targets', 'maxPoints'] as const),
  ...(['result', 'policyFor', 'simulate', 'vary', 'path', 'min', 'max', 'step', 'target', 'within'] as const),
  ...(['scaled'] as const),
];

/**
 * Returns the options of the public function `caller`, or throws `invalid-argument` if they are not as expected.
 *
 * A function whose options are all optional may be used as a callback, and then receives an index or a key in place of
 * its options. Such an argument counts as no options.
 *
 * @param next The argument after the options, where `map`, `forEach` and `reduce` pass their collection.
 * @param ignorable Whether the argument counts as no options even with no collection after it. By default an index does,
 * because `Array.from` passes one. A function that takes `{ seat }` passes false where a bare number may mean a seat.
 */
export function checkOptions<Options>(
  caller: string,
  options: Options,
  expected: ExpectedOptions,
  next?: unknown,
  ignorable = isIndex(options),
): Partial<Options> {
  const isKey = Array.isArray(next) ? typeof options === 'number' : next instanceof Map && next.has(options);
  if ((ignorable || isKey) && Object.values(expected).every(([, test]) => test(undefined))) return {};
  const subject = `The options of ${caller}`;
  if (expected.seat && typeof options === 'number') throw badOption(subject, 'an object, such as { seat: 0 }', options);
  checkMembers(subject, options, expected, OPTION_KEYS);
  return options;
}

/**
 * Throws `invalid-argument` unless `given` is an object whose members are as expected. An unknown key is ignored, unless
 * it looks like a misspelling of an expected key and is not listed in `knownKeys`.
 */
export function checkMembers(
  subject: string,
  given: unknown,
  expected: Readonly<Record<string, Expectation>>,
  knownKeys: readonly string[] = [],
): void {
  if (!isObject(given) || isFunction(given.then)) throw badOption(subject, 'an object', given);
  const members = Object.entries(expected);
  for (const key of Object.keys(given)) {
    if (Object.hasOwn(expected, key) || knownKeys.includes(key)) continue;
    // If the correct key is present too, a similar key of another type is no misspelling: `game` may stand beside `games`.
    const meant = members.find(
      ([name, [, test]]) => isNearMiss(key, name) && (given[name] === undefined || test(given[key])),
    );
    if (meant) {
      throw new RollstepError('invalid-argument', `${subject}: ${show(key)} is unknown. Did you mean ${meant[0]}?`);
    }
  }
  for (const [name, expectation] of members) checkValue(`${subject}: ${name}`, given[name], expectation);
}

/** Throws unless `value` meets the expectation. The error message calls the value `name`. */
export function checkValue(name: string, value: unknown, [description, test]: Expectation, code?: ErrorCode): void {
  if (!test(value)) throw badOption(name, description, value, code);
}

/** Makes the error for a bad option or argument. Its message says what was expected and what was given. */
export function badOption(
  name: string,
  expected: string,
  value: unknown,
  code: ErrorCode = 'invalid-argument',
): RollstepError {
  return new RollstepError(code, `${name} must be ${expected}; got ${show(value)}.`);
}

/** Whether an argument could be an array index: a whole number from 0 up. */
export function isIndex(argument: unknown): boolean {
  return Number.isInteger(argument) && (argument as number) >= 0;
}

/** Whether a value could be an options object: any object except an array. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const isFunction = (value: unknown): boolean => typeof value === 'function';

export const anything: Expectation = ['any value', () => true];
export const aBoolean: Expectation = ['true or false', (value) => typeof value === 'boolean'];
export const aString: Expectation = ['a string', (value) => typeof value === 'string'];
export const aNumber: Expectation = ['a finite number', Number.isFinite];
export const aFunction: Expectation = ['a function', isFunction];
export const anRng: Expectation = ['an Rng from createRng', isObject];
export const aPolicy: Expectation = [
  'a function, or a list with one for each seat',
  (value) => isFunction(value) || (Array.isArray(value) && value.every(isFunction)),
];
export const namedFunctions: Expectation = [
  'an object of functions, each under its name',
  (value) => (isRecord(value) || Array.isArray(value)) && Object.values(value).every(isFunction),
];
export const aCount = (least: number): Expectation => [
  `a whole number from ${least} up`,
  (value) => Number.isSafeInteger(value) && (value as number) >= least,
];
export const atLeast = (least: number): Expectation => [
  `a number from ${least} up`,
  (value) => typeof value === 'number' && value >= least,
];

/** Extends an expectation to accept `undefined`, for an option that may be left out. */
export function optional([description, test]: Expectation): Expectation {
  return [description, (value) => value === undefined || test(value)];
}

/** Extends an expectation to accept `undefined` and `null`, for an option such as a callback, where `null` means none. */
export function orNone([description, test]: Expectation): Expectation {
  return [description, (value) => value === undefined || value === null || test(value)];
}

/**
 * Converts what the invariant `name` returned to a boolean. A promise is always truthy and would hide every failure, so
 * a promise throws `invalid-argument`.
 */
export function holds(name: string, verdict: unknown): boolean {
  if (typeof verdict === 'boolean') return verdict;
  if (!isFunction((verdict as Partial<Promise<unknown>> | null | undefined)?.then)) return Boolean(verdict);
  // An unhandled rejection of the promise would end the process, even after the caller has caught the error below.
  Promise.resolve(verdict).catch(() => undefined);
  throw new RollstepError(
    'invalid-argument',
    `The invariant ${show(name)} returned a promise. It must return true or false at once, so take away its async.`,
  );
}
