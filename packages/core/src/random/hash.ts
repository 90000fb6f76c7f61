import { mix } from '../json/hash.js';

/** 128 bits, as four signed 32-bit words. */
export interface Words {
  a: number;
  b: number;
  c: number;
  d: number;
}

/** The first word of each hash, so that no seed, split or key gives another one's stream. */
export const PURPOSE = { seed: 1, left: 2, right: 3, derive: 4 };

/** Hashes 32-bit words into 128 bits, never all zero. A sponge: it takes in a word, then permutes the whole state. */
export function hashWords(words: readonly number[]): Words {
  return finishHash(startHash(words.length, []), words);
}

/** The sponge for `length` words in all, once it has taken in the first of them. */
export function startHash(length: number, first: readonly number[]): Words {
  // The first fractional digits of pi, in hexadecimal.
  return absorb({ a: 0x243f6a88, b: 0x85a308d3 ^ length, c: 0x13198a2e, d: 0x03707344 }, first, first.length);
}

/** The hash, from a sponge and the rest of its words. */
export function finishHash(sponge: Words, rest: readonly number[]): Words {
  // Two rounds past the end carry the last word into every lane.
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

/** The 32-bit words of an integer's magnitude, lowest first; at least one. */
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

/** A seed or key as words. The first tells a string from an integer, and gives the integer's sign. */
export function wordsOfSeed(seed: number | bigint | string): number[] {
  if (typeof seed !== 'string') return [seed < 0 ? 1 : 0, ...wordsOfInteger(seed)];
  const words = [2];
  for (let index = 0; index < seed.length; index++) words.push(seed.charCodeAt(index));
  return words;
}
