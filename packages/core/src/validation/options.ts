import { RollstepError } from '../api/errors.js';
import { isNearMiss } from '../api/near-miss.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';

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

/** What a value must be: in words for a message, and as a test. */
export type Expectation = readonly [description: string, holds: (value: unknown) => boolean];

/** Every key that a public function takes. Programs share option objects, so none of these is ever a near miss. */
export const OPTION_KEYS = [
  ...(['algorithm', 'seat', 'force', 'compact', 'after', 'anyVersion', 'rng', 'text', 'config'] as const),
  ...(['seed', 'runs', 'configs', 'invariants', 'stepInvariants', 'secrets', 'reveals', 'twin'] as const),
  ...(['from', 'tolerance', 'maxStates', 'onProgress', 'fractions', 'of', 'baseline'] as const),
  ...(['policy', 'policies', 'games', 'first', 'maxSteps', 'measures', 'groupBy', 'runName'] as const),
  ...(['iterations', 'shouldStop', 'rollout', 'sample', 'exploration'] as const),
  ...(['paths', 'targets', 'maxPoints'] as const),
  ...(['result', 'policyFor', 'simulate', 'vary', 'path', 'min', 'max', 'step', 'target', 'within'] as const),
  ...(['scaled'] as const),
];

/** What a function expects of each option that it takes. */
export type ExpectedOptions = { readonly [Key in (typeof OPTION_KEYS)[number]]?: Expectation };

const isFunction = (value: unknown): boolean => typeof value === 'function';
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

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

/** The same, or left out. */
export function optional([description, test]: Expectation): Expectation {
  return [description, (value) => value === undefined || test(value)];
}

/** The same, left out or `null`: for a callback or a set of them, where `null` plainly means none. */
export function orNone([description, test]: Expectation): Expectation {
  return [description, (value) => value === undefined || value === null || test(value)];
}

/**
 * Throws unless `options` is an object whose values are as expected, with no key that is a near miss. Other keys are ignored.
 *
 * A function that needs no option may be a callback, which gets an index or a key in their place. That passes, and the
 * caller finds no option on it. `next` is the argument after the options.
 */
export function checkOptions(caller: string, options: unknown, expected: ExpectedOptions, next?: unknown): void {
  const isCallback = isIndex(options) || isKeyOf(next, options);
  if (isCallback && Object.values(expected).every(([, test]) => test(undefined))) return;
  checkMembers(`The options of ${caller}`, options, expected, OPTION_KEYS);
}

/** `checkOptions` for any object that a user writes. The keys in `spared` are never near misses. */
export function checkMembers(
  subject: string,
  given: unknown,
  expected: Readonly<Record<string, Expectation>>,
  spared: readonly string[] = [],
): void {
  if (!isObject(given) || isFunction(given.then)) throw badOption(subject, 'an object', given);
  const members = Object.entries(expected);
  for (const key of Object.keys(given)) {
    if (Object.hasOwn(expected, key) || spared.includes(key)) continue;
    // Beside the right key, one of another type is the program's own, as `game` is beside `games`.
    const meant = members.find(
      ([name, [, test]]) => isNearMiss(key, name) && (given[name] === undefined || test(given[key])),
    );
    if (meant) {
      throw new RollstepError('invalid-argument', `${subject}: ${show(key)} is unknown. Did you mean ${meant[0]}?`);
    }
  }
  for (const [name, [description, test]] of members) {
    if (!test(given[name])) throw badOption(`${subject}: ${name}`, description, given[name]);
  }
}

/** What an invariant returned, as a verdict. A promise would always pass for true, so it throws `invalid-argument`. */
export function holds(name: string, verdict: unknown): boolean {
  if (typeof verdict === 'boolean') return verdict;
  if (!isFunction((verdict as Partial<Promise<unknown>> | null | undefined)?.then)) return Boolean(verdict);
  // If it rejects later, that must not end the process after this error has been handled.
  Promise.resolve(verdict).catch(() => undefined);
  throw new RollstepError(
    'invalid-argument',
    `The invariant ${show(name)} returned a promise. It must return true or false at once, so take away its async.`,
  );
}

/**
 * A function's options, checked. `next` is the argument after them: as a callback of `map` or `reduce`, a function
 * gets an index and a list there, which are no options and no mistake.
 */
export function readOptions<Options extends object>(
  caller: string,
  options: Options | undefined,
  next: unknown,
  expected: ExpectedOptions,
): Partial<Options> {
  if (options === undefined || isKeyOf(next, options)) return {};
  // A number alone may be the index from `Array.from`, but it is more likely a seat, which must not be dropped in silence.
  if (expected.seat && typeof options === 'number') {
    throw badOption(`The options of ${caller}`, 'an object, such as { seat: 0 }', options);
  }
  checkOptions(caller, options, expected);
  return options;
}
