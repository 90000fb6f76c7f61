// The dice that rules and policies draw from, and the functions that create them.

import type { Added } from '../api/added-members.js';
import { rollingWith, type Source } from './call.js';
import { dealCall, removeAt, removeHand, rollDeal, rollTake, takeCall } from './draws/piles.js';
import { poolCall, sumCall } from './draws/several-dice.js';
import { shuffleCall } from './draws/shuffle.js';
import { chanceCall, intCall, pickCall, weightedCall } from './draws/single.js';
import { openRng, type Rng } from './rng.js';
import { isWord, type Uniform } from './stream.js';

/** A rule's only source of chance. Every draw is discrete, so it can be scripted and enumerated as well as rolled. */
export interface Dice extends Added<DiceAdditions> {
  /** Returns a uniformly random integer from `min` to `max`, both included. */
  readonly int: (min: number, max: number, label?: string) => number;
  /** Returns `true` with a probability of `n` in `of`. */
  readonly chance: (n: number, of: number, label?: string) => boolean;
  /** Returns an index into `weights`, with a probability in proportion to its weight. Weights are whole numbers. */
  readonly weighted: (weights: readonly number[], label?: string) => number;
  /** Returns one of the items, each with the same probability. */
  readonly pick: <Item>(items: readonly Item[], label?: string) => Item;
  /** Returns the total of `count` dice, each numbered from 1 to `sides`. */
  readonly sum: (count: number, sides: number, label?: string) => number;
  /** Returns a new array of the items, in a uniformly random order. */
  readonly shuffle: <Item>(items: readonly Item[], label?: string) => Item[];
}

interface DiceAdditions {
  /** Returns the faces of `count` dice, each numbered from 1 to `sides`, highest first. */
  readonly pool: (count: number, sides: number, label?: string) => number[];
  /** Returns a random item of a pile, and removes from the pile the first item that is equal to it. */
  readonly take: <Item>(pile: Item[], label?: string) => Item;
  /**
   * Removes `count` random items from a pile, and returns them sorted: numbers by size, then the rest by their JSON.
   */
  readonly deal: <Item>(pile: Item[], count: number, label?: string) => Item[];
}

/** Creates dice that check their arguments, and let `source` decide each result. */
export function createDice(source: Source): Dice {
  return {
    int: (min, max, label) => source(intCall(min, max, label)) as number,
    chance: (n, of, label) => source(chanceCall(n, of, label)) as boolean,
    weighted: (weights, label) => source(weightedCall(weights, label)) as number,
    pick: (items, label) => items[source(pickCall(items, label)) as number]!,
    sum: (count, sides, label) => source(sumCall(count, sides, label)) as number,
    shuffle: (items, label) => (source(shuffleCall(items, label)) as number[]).map((index) => items[index]!),
    // The faces are copied, since the rule may change the array and the source may have recorded it.
    pool: (count, sides, label) => [...(source(poolCall(count, sides, label)) as number[])],
    take: (pile, label) => removeAt(pile, source(takeCall(pile, label)) as number),
    deal: (pile, count, label) => removeHand(pile, source(dealCall(pile, count, label)) as number[]),
  };
}

/**
 * Creates fast dice for simulation. `int`, `pick`, `take` and `deal` draw straight from `uniform`, with no `Source`.
 */
export function rollingDice(uniform: Uniform): Dice {
  const { chance, weighted, sum, shuffle, pool } = createDice(rollingWith(uniform));
  return {
    int(min, max, label) {
      // Most calls pass this quick test. The full check of the arguments would take an eighth of a small game's time.
      if (!(isWord(min) && isWord(max) && min <= max)) intCall(min, max, label);
      return uniform.int(min, max);
    },
    chance,
    weighted,
    pick: (items, label) => items[uniform.int(0, pickCall(items, label).length - 1)]!,
    sum,
    shuffle,
    pool,
    take: (pile, label) => rollTake(pile, uniform, label),
    deal: (pile, count, label) => rollDeal(pile, count, uniform, label),
  };
}

/**
 * Rolls dice outside a game. Returns the result of `use`, and the Rng to continue with. `rng` itself does not change.
 *
 * @example
 * ```ts
 * import { createRng, roll } from 'rollstep';
 *
 * const rng = createRng(1);
 * const [first, next] = roll(rng, (dice) => dice.int(1, 6));
 * const [again] = roll(rng, (dice) => dice.int(1, 6));
 * console.log(first === again); // true
 * const [hand] = roll(next, (dice) => dice.deal([3, 1, 2], 3));
 * console.log(hand.join(' ')); // 1 2 3
 * ```
 */
export function roll<Value>(rng: Rng, use: (dice: Dice) => Value): [Value, Rng] {
  const stream = openRng(rng);
  const value = use(createDice(rollingWith(stream)));
  return [value, stream.save()];
}
