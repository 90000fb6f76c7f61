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
  /** A uniform integer, both bounds included. */
  readonly int: (min: number, max: number, label?: string) => number;
  /** True `n` times out of `of`. */
  readonly chance: (n: number, of: number, label?: string) => boolean;
  /** An index, as likely as its whole-number weight. */
  readonly weighted: (weights: readonly number[], label?: string) => number;
  /** One of the items. */
  readonly pick: <Item>(items: readonly Item[], label?: string) => Item;
  /** The total of `count` dice, each from 1 to `sides`. */
  readonly sum: (count: number, sides: number, label?: string) => number;
  /** A new array of the items, in a uniform order. */
  readonly shuffle: <Item>(items: readonly Item[], label?: string) => Item[];
}

interface DiceAdditions {
  /** The faces of `count` dice, each from 1 to `sides`, highest first. */
  readonly pool: (count: number, sides: number, label?: string) => number[];
  /** Draws an item from a pile, and removes the first one that is equal to it. */
  readonly take: <Item>(pile: Item[], label?: string) => Item;
  /** Takes `count` items from a pile, and gives them sorted: numbers by size, then the rest by their JSON. */
  readonly deal: <Item>(pile: Item[], count: number, label?: string) => Item[];
}

/** Dice that check their arguments, and leave the result to `source`. */
export function createDice(source: Source): Dice {
  return {
    int: (min, max, label) => source(intCall(min, max, label)) as number,
    chance: (n, of, label) => source(chanceCall(n, of, label)) as boolean,
    weighted: (weights, label) => source(weightedCall(weights, label)) as number,
    pick: (items, label) => items[source(pickCall(items, label)) as number]!,
    sum: (count, sides, label) => source(sumCall(count, sides, label)) as number,
    shuffle: (items, label) => (source(shuffleCall(items, label)) as number[]).map((index) => items[index]!),
    // A copy, since the rule may change it and the source may have recorded it.
    pool: (count, sides, label) => [...(source(poolCall(count, sides, label)) as number[])],
    take: (pile, label) => removeAt(pile, source(takeCall(pile, label)) as number),
    deal: (pile, count, label) => removeHand(pile, source(dealCall(pile, count, label)) as number[]),
  };
}

/** Dice that roll, for simulation. The commonest calls, and those on piles, go straight to `uniform`. */
export function rollingDice(uniform: Uniform): Dice {
  const { chance, weighted, sum, shuffle, pool } = createDice(rollingWith(uniform));
  return {
    int(min, max, label) {
      // Most calls are plainly sound, and the full check would take an eighth of a small game's time.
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

/** Dice outside a game: what `use` returns, and the Rng to go on with. */
export function roll<Value>(rng: Rng, use: (dice: Dice) => Value): [Value, Rng] {
  const stream = openRng(rng);
  const value = use(createDice(rollingWith(stream)));
  return [value, stream.save()];
}
