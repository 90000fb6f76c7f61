import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { hashWords, mix, type Words } from './hash.js';
import { isWord, type Stream } from './stream.js';

export interface XoroshiroRng extends Readonly<Words> {
  readonly algorithm: 'xoroshiro';
}

/** An Rng whose whole state is a hash of the words. pure-rand's own seeding does not mix, and keeps only 32 bits. */
export function seedXoroshiro(words: readonly number[]): XoroshiroRng {
  const { a, b, c, d } = hashWords(words);
  return Object.freeze({ algorithm: 'xoroshiro', a, b, c, d });
}

export function xoroshiroFault({ a, b, c, d }: XoroshiroRng): string | undefined {
  if (!(isWord(a) && isWord(b) && isWord(c) && isWord(d))) return 'its a, b, c and d must be signed 32-bit integers';
  return (a | b | c | d) === 0 ? 'its state is all zero' : undefined;
}

export function openXoroshiro({ a, b, c, d }: Words): Stream<XoroshiroRng> {
  return new MixedXoroshiro(xoroshiro128plusFromState([a, b, c, d]));
}

/** xoroshiro128+ with its output mixed. Unmixed, the lowest bit is linear, and so a die's parity can be foretold. */
class MixedXoroshiro implements RandomGenerator, Stream<XoroshiroRng> {
  constructor(private readonly inner: RandomGenerator) {}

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
    return uniformInt(this, min, max);
  }

  save(): XoroshiroRng {
    const [a, b, c, d] = this.getState() as [number, number, number, number];
    return Object.freeze({ algorithm: 'xoroshiro', a, b, c, d });
  }
}
