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

/** `xoroshiro` is the default. `python` gives the stream of CPython's `random.seed(int)` and `randint`. */
export type Algorithm = 'xoroshiro' | 'python';

/** A generator's state as a frozen JSON value. Store it whole; all but `algorithm` is opaque. */
export interface Rng {
  readonly algorithm: Algorithm;
}

const ALGORITHMS = new Map<unknown, RngAlgorithm<Rng>>([
  ['xoroshiro', xoroshiro],
  ['python', python],
]);

const eachName = (write: (name: unknown) => string): string => Array.from(ALGORITHMS.keys(), write).join(' or ');

/** The Rng of a seed. `1` and `1n` are one seed, and `'1'` is another. */
export function createRng(seed: number | bigint | string, options: { algorithm?: Algorithm | undefined } = {}): Rng {
  if (typeof seed !== 'string' && typeof seed !== 'bigint' && !Number.isSafeInteger(seed)) {
    throw new RollstepError('invalid-seed', `A seed must be a safe integer, a bigint or a string; got ${show(seed)}.`);
  }
  const sound =
    typeof options === 'object' &&
    options !== null &&
    !Object.keys(options).some((key) => isNearMiss(key, 'algorithm'));
  const { algorithm = 'xoroshiro' } = sound ? options : { algorithm: null };
  const known = ALGORITHMS.get(algorithm);
  if (known) return known.seed(seed);
  const expected = eachName((name) => `{ algorithm: '${String(name)}' }`);
  throw new RollstepError('invalid-argument', `The options of createRng must be ${expected}; got ${show(options)}.`);
}

/** Two streams, independent of each other and of their parent. */
export function split(rng: Rng): [Rng, Rng] {
  const words = wordsOfRng(rng);
  return [seedXoroshiro([PURPOSE.left, ...words]), seedXoroshiro([PURPOSE.right, ...words])];
}

/** An independent stream for each key, in constant time. `1` and `'1'` are different keys. */
export function derive(rng: Rng, key: string | number): Rng {
  if (typeof key !== 'string' && !Number.isSafeInteger(key)) {
    throw new RollstepError('invalid-seed', `A key must be a safe integer or a string; got ${show(key)}.`);
  }
  return seedXoroshiro([PURPOSE.derive, ...wordsOfRng(rng), ...wordsOfSeed(key)]);
}

/** Checks a stored or received value, and gives it back as an Rng of its own. */
export function parseRng(value: unknown): Parsed<Rng, 'invalid-rng'> {
  const adopted = cloneValidJson(value, 'rng');
  const rng = (adopted.ok ? adopted.value : undefined) as Rng | undefined;
  const fault = adopted.ok ? (faultOf(rng) ?? strayKey(rng!)) : adopted.problem;
  if (fault === undefined) return { ok: true, value: frozenCopy(rng!) };
  return { ok: false, error: { code: 'invalid-rng', message: damaged(value, fault) } };
}

/** A frozen copy of an Rng that is about to be kept. A damaged one throws. */
export function ownRng(rng: Rng): Rng {
  const parsed = parseRng(rng);
  if (parsed.ok) return parsed.value;
  throw new RollstepError('invalid-rng', parsed.error.message);
}

export function openRng(rng: Rng): Stream<Rng> {
  return algorithmOf(rng).open(rng);
}

/** An Rng's whole state, for hashing. */
export function wordsOfRng(rng: Rng): number[] {
  return algorithmOf(rng).words(rng);
}

/** A damaged Rng throws. */
function algorithmOf(rng: Rng): RngAlgorithm<Rng> {
  const fault = faultOf(rng);
  if (fault !== undefined) throw new RollstepError('invalid-rng', damaged(rng, fault));
  return ALGORITHMS.get(rng.algorithm)!;
}

function faultOf(rng: Rng | undefined): string | undefined {
  const known = ALGORITHMS.get(rng?.algorithm);
  return known ? known.fault(rng!) : `its algorithm must be ${eachName((name) => `'${String(name)}'`)}`;
}

function strayKey(rng: Rng): string | undefined {
  const known = ['algorithm', ...algorithmOf(rng).keys];
  const stray = Object.keys(rng).find((key) => !known.includes(key));
  return stray === undefined ? undefined : `it has the unknown key ${show(stray)}`;
}

function damaged(value: unknown, fault: string): string {
  return `Expected an Rng; got ${show(value)}${isRecord(value) ? `: ${fault}` : ''}. Make one with createRng, and store it whole.`;
}

/** A seed as a person types it: digits, with any sign and spaces around them, are an integer. Other text stays a string. */
export function readSeed(typed: string): bigint | string {
  return /^[+-]?\d+$/.test(typed.trim()) ? BigInt(typed.trim()) : typed;
}
