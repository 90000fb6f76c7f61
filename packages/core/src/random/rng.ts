import { type Parsed, RollstepError } from '../error.js';
import { adopt } from '../json/adopt.js';
import { frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/json.js';
import { show } from '../json/show.js';
import { isNearMiss } from '../near-miss.js';
import { hashWords, wordsOfSeed } from './hash.js';
import { openPython, type PythonRng, pythonFault, seedPython } from './python.js';
import type { Stream } from './stream.js';
import { openXoroshiro, seedXoroshiro, type XoroshiroRng, xoroshiroFault } from './xoroshiro.js';

/** `xoroshiro` is the default. `python` gives the stream of CPython's `random.seed(int)` and `randint`. */
export type Algorithm = 'xoroshiro' | 'python';

/** A generator's state as a frozen JSON value. Store it whole; all but `algorithm` is opaque. */
export interface Rng {
  readonly algorithm: Algorithm;
}

type KnownRng = XoroshiroRng | PythonRng;

/** The first word of each hash, so that no seed, split or key gives another one's stream. */
const PURPOSE = { seed: 1, left: 2, right: 3, derive: 4 };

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
  if (algorithm === 'xoroshiro') return seedXoroshiro([PURPOSE.seed, ...wordsOfSeed(seed)]);
  if (algorithm !== 'python') {
    const expected = "{ algorithm: 'xoroshiro' } or { algorithm: 'python' }";
    throw new RollstepError('invalid-argument', `The options of createRng must be ${expected}; got ${show(options)}.`);
  }
  if (typeof seed !== 'string') return seedPython(seed);
  throw new RollstepError(
    'invalid-seed',
    `The python algorithm takes an integer seed; got the string ${show(seed)}. Pass an integer, or use xoroshiro.`,
  );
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
  const adopted = adopt(value, 'rng');
  const rng = (adopted.ok ? adopted.value : undefined) as KnownRng | undefined;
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
  assertRng(rng);
  return rng.algorithm === 'xoroshiro' ? openXoroshiro(rng) : openPython(rng);
}

/** Opens `derive(rng, index)` for one index after another, without making each Rng. */
export function streamsOf(rng: Rng): (index: number) => Stream<Rng> {
  const parent = [PURPOSE.derive, ...wordsOfRng(rng)];
  return (index) => openXoroshiro(hashWords(parent.concat(wordsOfSeed(index))));
}

function wordsOfRng(rng: Rng): number[] {
  assertRng(rng);
  // A python index is never negative, so the first word keeps the algorithms apart.
  return rng.algorithm === 'xoroshiro' ? [-1, rng.a, rng.b, rng.c, rng.d] : [rng.index, ...rng.block];
}

function assertRng(rng: Rng): asserts rng is KnownRng {
  const fault = faultOf(rng as KnownRng);
  if (fault !== undefined) throw new RollstepError('invalid-rng', damaged(rng, fault));
}

function faultOf(rng: KnownRng | undefined): string | undefined {
  if (rng?.algorithm === 'xoroshiro') return xoroshiroFault(rng);
  if (rng?.algorithm === 'python') return pythonFault(rng);
  return "its algorithm must be 'xoroshiro' or 'python'";
}

function strayKey(rng: KnownRng): string | undefined {
  const known = rng.algorithm === 'xoroshiro' ? ['algorithm', 'a', 'b', 'c', 'd'] : ['algorithm', 'index', 'block'];
  const stray = Object.keys(rng).find((key) => !known.includes(key));
  return stray === undefined ? undefined : `it has the unknown key ${show(stray)}`;
}

function damaged(value: unknown, fault: string): string {
  return `Expected an Rng; got ${show(value)}${isRecord(value) ? `: ${fault}` : ''}. Make one with createRng, and store it whole.`;
}
