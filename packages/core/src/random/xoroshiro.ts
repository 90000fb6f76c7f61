// The default random generator: xoroshiro128+ (Blackman and Vigna, 2018) from pure-rand, with hashed seeds and output.
// It is not a cryptographic generator, and its state must not be all zero.

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { mix } from '../json/hash.js';
import { hashWords, PURPOSE, type Words, wordsOfSeed } from './hash.js';
import { isWord, type RngAlgorithm, type Stream } from './stream.js';

interface XoroshiroRng extends Readonly<Words> {
  readonly algorithm: 'xoroshiro';
}

/** The default algorithm. Every Rng that `split` or `derive` returns uses it, whatever the parent's algorithm. */
export const xoroshiro: RngAlgorithm<XoroshiroRng> = {
  keys: ['a', 'b', 'c', 'd'],
  seed: (seed) => seedXoroshiro([PURPOSE.seed, ...wordsOfSeed(seed)]),
  fault: xoroshiroFault,
  open: openXoroshiro,
  // The words of a `python` Rng start with its index, which is never negative, so -1 keeps the algorithms apart.
  words: ({ a, b, c, d }) => [-1, a, b, c, d],
};

/**
 * Creates an Rng whose whole state is a hash of `words`. pure-rand's own seeding does not mix, and keeps only 32 bits.
 */
export function seedXoroshiro(words: readonly number[]): XoroshiroRng {
  const { a, b, c, d } = hashWords(words);
  return Object.freeze({ algorithm: 'xoroshiro', a, b, c, d });
}

function xoroshiroFault({ a, b, c, d }: XoroshiroRng): string | undefined {
  if (!(isWord(a) && isWord(b) && isWord(c) && isWord(d))) return 'its a, b, c and d must be signed 32-bit integers';
  return (a | b | c | d) === 0 ? 'its state is all zero' : undefined;
}

export function openXoroshiro({ a, b, c, d }: Words): Stream<XoroshiroRng> {
  return new MixedXoroshiro(xoroshiro128plusFromState([a, b, c, d]));
}

/**
 * xoroshiro128+ with each output word hashed. The raw lowest bit is linear, which would make a die's parity
 * predictable.
 */
class MixedXoroshiro implements RandomGenerator, Stream<XoroshiroRng> {
  declare private readonly inner: RandomGenerator;

  constructor(inner: RandomGenerator) {
    this.inner = inner;
  }

  next(): number {
    return mix(this.inner.next());
  }

  clone(): RandomGenerator {
    return new MixedXoroshiro(this.inner.clone());
  }

  getState(): readonly number[] {
    return this.inner.getState();
  }

  int(min: number, max: number): number {
    const size = max - min + 1;
    if (size > 2 ** 20) return uniformInt(this, min, max);
    // These lines give the result of pure-rand's `uniformInt` in integer arithmetic. Rejection sampling can reject only
    // the highest 2^20 words, so the exact test is skipped for the others.
    const word = (mix(this.inner.next()) ^ 0x80000000) >>> 0;
    const rest = (word % (size >>> 0)) | 0;
    return word >>> 20 !== 0xfff || word - rest <= 2 ** 32 - size ? min + rest : this.int(min, max);
  }

  save(): XoroshiroRng {
    const [a, b, c, d] = this.getState() as [number, number, number, number];
    return Object.freeze({ algorithm: 'xoroshiro', a, b, c, d });
  }
}
