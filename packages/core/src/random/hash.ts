// Hashes seeds and keys into the 128-bit state of a generator. The hash is built like a sponge (Bertoni, Daemen,
// Peeters and Van Assche, 2007): it absorbs one word, then permutes the whole state. It is not a cryptographic hash.
// Its output must never change, because every seed's dice depend on it.

import { mix } from '../json/hash.js';

/** A 128-bit value, held as four signed 32-bit words. */
export interface Words {
  a: number;
  b: number;
  c: number;
  d: number;
}

/** The first word of each hash's input. It keeps the streams of `createRng`, `split` and `derive` apart. */
export const PURPOSE = { seed: 1, left: 2, right: 3, derive: 4 };

/** Hashes 32-bit words into 128 bits. The result is never all zero, since xoroshiro cannot start from that state. */
export function hashWords(words: readonly number[]): Words {
  return finishHash(startHash(words.length, []), words);
}

/** Starts the hash of `length` words in all, and returns the sponge's state after absorbing the words in `first`. */
export function startHash(length: number, first: readonly number[]): Words {
  // The initial state is the first fractional digits of pi, in hexadecimal.
  return absorb({ a: 0x243f6a88, b: 0x85a308d3 ^ length, c: 0x13198a2e, d: 0x03707344 }, first, first.length);
}

/** Absorbs the remaining words into a sponge from `startHash`, and returns the hash. */
export function finishHash(sponge: Words, rest: readonly number[]): Words {
  // Two extra rounds spread the last input word over all four words of the state.
  const hash = absorb(sponge, rest, rest.length + 2);
  if ((hash.a | hash.b | hash.c | hash.d) === 0) hash.d = 1;
  return hash;
}

function absorb({ a, b, c, d }: Words, words: readonly number[], rounds: number): Words {
  for (let index = 0; index < rounds; index++) {
    a = mix(((a ^ (index < words.length ? words[index]! : 0)) + d) | 0);
    b = mix((b + a) | 0);
    c = mix((c + b) | 0);
    d = mix((d + c) | 0);
  }
  return { a, b, c, d };
}

/** Splits an integer's absolute value into one or more 32-bit words, least significant first. */
export function wordsOfInteger(integer: number | bigint): number[] {
  if (typeof integer === 'number') {
    const size = Math.abs(integer);
    return size < 2 ** 32 ? [size | 0] : [size | 0, (size / 2 ** 32) | 0];
  }
  const hex = (integer < 0n ? -integer : integer).toString(16);
  const words: number[] = [];
  for (let end = hex.length; end > 0; end -= 8)
    words.push(Number.parseInt(hex.slice(Math.max(0, end - 8), end), 16) | 0);
  return words;
}

/**
 * Converts a seed or key to words. The first word is 0 for an integer from 0 up, 1 for a negative one and 2 for a
 * string.
 */
export function wordsOfSeed(seed: number | bigint | string): number[] {
  if (typeof seed !== 'string') return [seed < 0 ? 1 : 0, ...wordsOfInteger(seed)];
  const words = [2];
  for (let index = 0; index < seed.length; index++) words.push(seed.charCodeAt(index));
  return words;
}
