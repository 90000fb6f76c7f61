import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { mix } from '../json/hash.js';
import { hashWords, PURPOSE, type Words, wordsOfSeed } from './hash.js';
import { isWord, type RngAlgorithm, type Stream } from './stream.js';

export interface XoroshiroRng extends Readonly<Words> {
  readonly algorithm: 'xoroshiro';
}

/** The default algorithm, and that of every Rng that is split or derived. */
export const xoroshiro: RngAlgorithm<XoroshiroRng> = {
  keys: ['a', 'b', 'c', 'd'],
  seed: (seed) => seedXoroshiro([PURPOSE.seed, ...wordsOfSeed(seed)]),
  fault: xoroshiroFault,
  open: openXoroshiro,
  // A python index is never negative.
  words: ({ a, b, c, d }) => [-1, a, b, c, d],
};

/** An Rng whose whole state is a hash of the words. pure-rand's own seeding does not mix, and keeps only 32 bits. */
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

/** xoroshiro128+ with its output mixed. Unmixed, the lowest bit is linear, and so a die's parity can be foretold. */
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
    // What pure-rand's uniformInt gives, in integer arithmetic. Only the highest few words can be rejected.
    const word = (mix(this.inner.next()) ^ 0x80000000) >>> 0;
    const rest = (word % (size >>> 0)) | 0;
    return word >>> 20 !== 0xfff || word - rest <= 2 ** 32 - size ? min + rest : this.int(min, max);
  }

  save(): XoroshiroRng {
    const [a, b, c, d] = this.getState() as [number, number, number, number];
    return Object.freeze({ algorithm: 'xoroshiro', a, b, c, d });
  }
}
