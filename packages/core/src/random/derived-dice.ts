// Simulation and tree search give each game a random stream of its own. This file opens those streams with less work
// than a call of `derive` for each game, and with the same results.

import { type Dice, rollingDice } from './dice.js';
import { finishHash, hashWords, PURPOSE, startHash, wordsOfSeed } from './hash.js';
import { type Rng, wordsOfRng } from './rng.js';
import type { Uniform } from './stream.js';
import { openXoroshiro } from './xoroshiro.js';

/** Dice that are reused for many games in a row. After `begin(index)`, they draw from `derive(rng, index)`. */
export class DerivedDice implements Uniform {
  readonly dice: Dice = rollingDice(this);
  private readonly parent: readonly number[];
  private readonly sponge: ReturnType<typeof startHash>;
  private index = 0;
  /** The current game's generator. It is opened at the first draw, since most policies never draw. */
  private stream: Uniform | undefined = undefined;

  constructor(rng: Rng) {
    this.parent = [PURPOSE.derive, ...wordsOfRng(rng)];
    // Each index below 2^32 is hashed as a 0 and one more word, so everything before that word is absorbed only once.
    this.sponge = startHash(this.parent.length + 2, [...this.parent, 0]);
  }

  begin(index: number): void {
    this.index = index;
    this.stream = undefined;
  }

  int(min: number, max: number): number {
    const { stream } = this;
    return (stream === undefined ? this.open() : stream).int(min, max);
  }

  private open(): Uniform {
    const { index } = this;
    const hash =
      index < 2 ** 32 ? finishHash(this.sponge, [index | 0]) : hashWords([...this.parent, ...wordsOfSeed(index)]);
    return (this.stream = openXoroshiro(hash));
  }
}
