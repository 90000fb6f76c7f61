// The Mersenne Twister MT19937 (Matsumoto and Nishimura, 1998), seeded and sampled as in CPython, so that a game ported
// from Python rolls the same dice. It takes only integer seeds.

import { RollstepError } from '../api/errors.js';
import { show } from '../json/show.js';
import { wordsOfInteger } from './hash.js';
import { isWord, type RngAlgorithm, type Stream } from './stream.js';

const SIZE = 624;

/**
 * The state of a Mersenne Twister: a block of 624 words, of which `index` are used up. Successive Rngs share the block.
 */
interface PythonRng {
  readonly algorithm: 'python';
  readonly index: number;
  readonly block: readonly number[];
}

/** The `python` algorithm, which gives the same integers as CPython's `random` module. */
export const python: RngAlgorithm<PythonRng> = {
  keys: ['index', 'block'],
  seed(seed) {
    if (typeof seed !== 'string') return seedPython(seed);
    throw new RollstepError(
      'invalid-seed',
      `The python algorithm takes an integer seed; got the string ${show(seed)}. Pass an integer, or use xoroshiro.`,
    );
  },
  fault: pythonFault,
  open: openPython,
  words: ({ index, block }) => [index, ...block],
};

/** Returns the state after CPython's `random.seed(seed)`, which runs `init_by_array` on the seed's absolute value. */
function seedPython(seed: number | bigint): PythonRng {
  const key = wordsOfInteger(seed);
  const state = new Int32Array(SIZE);
  const spread = (at: number, factor: number): number => Math.imul(state[at - 1]! ^ (state[at - 1]! >>> 30), factor);
  state[0] = 19650218;
  for (let at = 1; at < SIZE; at++) state[at] = spread(at, 1812433253) + at;

  let at = 1;
  const stir = (factor: number, addend: number): void => {
    state[at] = (state[at]! ^ spread(at, factor)) + addend;
    if (++at < SIZE) return;
    state[0] = state[SIZE - 1]!;
    at = 1;
  };
  for (let n = 0; n < Math.max(SIZE, key.length); n++) stir(1664525, key[n % key.length]! + (n % key.length));
  for (let n = 1; n < SIZE; n++) stir(1566083941, -at);
  state[0] = 0x80000000;
  return Object.freeze({ algorithm: 'python', index: 0, block: nextBlock([...state]) });
}

function pythonFault({ index, block }: PythonRng): string | undefined {
  if (!Number.isInteger(index) || index < 0 || index >= SIZE) return `its index must be from 0 to ${SIZE - 1}`;
  if (!Array.isArray(block) || block.length !== SIZE || ![...block].every(isWord)) {
    return `its block must be ${SIZE} signed 32-bit integers`;
  }
  return block.some((word) => word !== 0) ? undefined : 'its state is all zero';
}

function openPython(rng: PythonRng): Stream<PythonRng> {
  let { index } = rng;
  let block = Object.isFrozen(rng.block) ? rng.block : Object.freeze([...rng.block]);

  function topBits(count: number): number {
    const word = temper(block[index]!);
    if (++index === SIZE) {
      index = 0;
      block = nextBlock(block);
    }
    return word >>> (32 - count);
  }

  return {
    // Like CPython's `randint`, this draws as many bits as `size` has, and draws again until the value is below `size`.
    int(min, max) {
      const size = max - min + 1;
      const bits = size.toString(2).length;
      for (;;) {
        const value = bits <= 32 ? topBits(bits) : topBits(32) + topBits(bits - 32) * 2 ** 32;
        if (value < size) return min + value;
      }
    },
    save: () => Object.freeze({ algorithm: 'python', index, block }),
  };
}

function temper(raw: number): number {
  let word = raw ^ (raw >>> 11);
  word ^= (word << 7) & 0x9d2c5680;
  word ^= (word << 15) & 0xefc60000;
  return word ^ (word >>> 18);
}

/**
 * Computes the next block of words, by MT19937's twist. Using pure-rand's would add its jump polynomial to every
 * bundle.
 */
function nextBlock(block: readonly number[]): readonly number[] {
  const words = [...block];
  for (let at = 0; at < SIZE; at++) {
    const joined = (words[at]! & 0x80000000) | (words[(at + 1) % SIZE]! & 0x7fffffff);
    words[at] = words[(at + 397) % SIZE]! ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
  }
  return Object.freeze(words);
}
