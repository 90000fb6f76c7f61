// An Rng is the state of a random generator, held as an immutable JSON value. This file creates, splits and checks
// Rngs.

import { type Parsed, RollstepError } from '../api/errors.js';
import { isNearMiss } from '../api/near-miss.js';
import { cloneValidJson } from '../json/clone-valid.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import { PURPOSE, wordsOfSeed } from './hash.js';
import { python } from './mersenne-twister.js';
import type { RngAlgorithm, Stream } from './stream.js';
import { seedXoroshiro, xoroshiro } from './xoroshiro.js';

/**
 * The name of a random generator. `xoroshiro` is the default. `python` matches CPython's `random.seed(int)` and
 * `randint`.
 */
export type Algorithm = 'xoroshiro' | 'python';

/** A random generator's state, as a frozen JSON value. Store it whole. Every member but `algorithm` is opaque. */
export interface Rng {
  readonly algorithm: Algorithm;
}

const ALGORITHMS = new Map<unknown, RngAlgorithm<Rng>>([
  ['xoroshiro', xoroshiro],
  ['python', python],
]);

const listAlgorithms = (write: (name: unknown) => string): string => Array.from(ALGORITHMS.keys(), write).join(' or ');

/**
 * Creates an Rng from a seed. `1` and `1n` are the same seed, and `'1'` is a different one. The option `algorithm`
 * names the generator, and its default is `'xoroshiro'`.
 *
 * @example
 * ```ts
 * import { createRng, roll } from 'rollstep';
 *
 * // Python gives the same number for random.seed(42) and random.randint(1, 100).
 * const rng = createRng(42, { algorithm: 'python' });
 * console.log(roll(rng, (dice) => dice.int(1, 100))[0]); // 82
 * ```
 */
export function createRng(seed: number | bigint | string, options: { algorithm?: Algorithm | undefined } = {}): Rng {
  if (typeof seed !== 'string' && typeof seed !== 'bigint' && !Number.isSafeInteger(seed)) {
    throw new RollstepError('invalid-seed', `A seed must be a safe integer, a bigint or a string; got ${show(seed)}.`);
  }
  const areOptionsValid =
    typeof options === 'object' &&
    options !== null &&
    !Object.keys(options).some((key) => isNearMiss(key, 'algorithm'));
  const { algorithm = 'xoroshiro' } = areOptionsValid ? options : { algorithm: null };
  const known = ALGORITHMS.get(algorithm);
  if (known) return known.seed(seed);
  const expected = listAlgorithms((name) => `{ algorithm: '${String(name)}' }`);
  throw new RollstepError('invalid-argument', `The options of createRng must be ${expected}; got ${show(options)}.`);
}

/**
 * Splits an Rng into two, whose streams are independent of each other and of the parent's.
 *
 * @example
 * ```ts
 * import { createRng, roll, split } from 'rollstep';
 *
 * const [forMap, forCombat] = split(createRng(1));
 * const draw = (rng) => roll(rng, (dice) => dice.int(1, 1e9))[0];
 * console.log(draw(forMap) === draw(forCombat)); // false
 * ```
 */
export function split(rng: Rng): [Rng, Rng] {
  const words = wordsOfRng(rng);
  return [seedXoroshiro([PURPOSE.left, ...words]), seedXoroshiro([PURPOSE.right, ...words])];
}

/**
 * Derives an independent Rng for each key, in constant time. `1` and `'1'` are different keys.
 *
 * @example
 * ```ts
 * import { createRng, derive, roll } from 'rollstep';
 *
 * const world = createRng('my world');
 * const gold = (room) => roll(derive(world, room), (dice) => dice.int(1, 1e9))[0];
 * console.log(gold('cellar') === gold('cellar')); // true
 * console.log(gold('cellar') === gold('attic')); // false
 * ```
 */
export function derive(rng: Rng, key: string | number): Rng {
  if (typeof key !== 'string' && !Number.isSafeInteger(key)) {
    throw new RollstepError('invalid-seed', `A key must be a safe integer or a string; got ${show(key)}.`);
  }
  return seedXoroshiro([PURPOSE.derive, ...wordsOfRng(rng), ...wordsOfSeed(key)]);
}

/**
 * Checks that a stored or received value is an Rng. Returns a frozen copy of it, or an error that says what is wrong.
 *
 * @example
 * ```ts
 * import { createRng, parseRng } from 'rollstep';
 *
 * const stored = JSON.stringify(createRng(1));
 * console.log(parseRng(JSON.parse(stored)).ok); // true
 * console.log(parseRng({ algorithm: 'xoroshiro' }).ok); // false
 * ```
 */
export function parseRng(value: unknown): Parsed<Rng, 'invalid-rng'> {
  const cloned = cloneValidJson(value, 'rng');
  const rng = (cloned.ok ? cloned.value : undefined) as Rng | undefined;
  const fault = cloned.ok ? (faultOf(rng) ?? strayKey(rng!)) : cloned.problem;
  if (fault === undefined) return { ok: true, value: frozenCopy(rng!) };
  return { ok: false, error: { code: 'invalid-rng', message: invalidRngMessage(value, fault) } };
}

/** Returns a frozen copy of a caller's Rng, which is safe to keep. Throws `invalid-rng` if the Rng is damaged. */
export function frozenRngCopy(rng: Rng): Rng {
  const parsed = parseRng(rng);
  if (parsed.ok) return parsed.value;
  throw new RollstepError('invalid-rng', parsed.error.message);
}

/** Returns a mutable generator that starts from an Rng's state. Throws `invalid-rng` if the Rng is damaged. */
export function openRng(rng: Rng): Stream<Rng> {
  return algorithmOf(rng).open(rng);
}

/** Returns an Rng's whole state as 32-bit words, for hashing. */
export function wordsOfRng(rng: Rng): number[] {
  return algorithmOf(rng).words(rng);
}

/** Returns the algorithm that an Rng names. Throws `invalid-rng` if the Rng is damaged. */
function algorithmOf(rng: Rng): RngAlgorithm<Rng> {
  const fault = faultOf(rng);
  if (fault !== undefined) throw new RollstepError('invalid-rng', invalidRngMessage(rng, fault));
  return ALGORITHMS.get(rng.algorithm)!;
}

function faultOf(rng: Rng | undefined): string | undefined {
  const known = ALGORITHMS.get(rng?.algorithm);
  return known ? known.fault(rng!) : `its algorithm must be ${listAlgorithms((name) => `'${String(name)}'`)}`;
}

function strayKey(rng: Rng): string | undefined {
  const known = ['algorithm', ...algorithmOf(rng).keys];
  const stray = Object.keys(rng).find((key) => !known.includes(key));
  return stray === undefined ? undefined : `it has the unknown key ${show(stray)}`;
}

function invalidRngMessage(value: unknown, fault: string): string {
  return `Expected an Rng; got ${show(value)}${isRecord(value) ? `: ${fault}` : ''}. Make one with createRng, and store it whole.`;
}

/**
 * Reads a seed that a person typed. Digits, with an optional sign and spaces around them, become an integer. Any other
 * text stays a string.
 *
 * @example
 * ```ts
 * import { readSeed } from 'rollstep';
 *
 * console.log(readSeed(' 42 ') === 42n); // true
 * console.log(readSeed('red dragon')); // red dragon
 * ```
 */
export function readSeed(typed: string): bigint | string {
  return /^[+-]?\d+$/.test(typed.trim()) ? BigInt(typed.trim()) : typed;
}
