import { RollstepError } from '../error.js';
import { show } from '../json/show.js';
import { drawFrom, type Source } from './call.js';
import { openRng, type Rng } from './rng.js';

/** A rule's only source of chance. Every draw is discrete, so it can be scripted and enumerated as well as rolled. */
export interface Dice {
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

const isInteger = Number.isSafeInteger;

/** Dice that check their arguments, and leave the result to `source`. */
export function createDice(source: Source): Dice {
  return {
    int(min, max, label) {
      if (!(isInteger(min) && isInteger(max) && min <= max && isInteger(max - min + 1))) {
        refuse('int', [min, max], label, 'safe integers with min <= max, fewer than 2^53 apart');
      }
      return source({ kind: 'int', min, max, label }) as number;
    },
    chance(n, of, label) {
      if (!(isInteger(n) && isInteger(of) && n >= 0 && n <= of && of >= 1)) {
        refuse('chance', [n, of], label, 'integers with 0 <= n <= of and of >= 1, such as chance(25, 100)');
      }
      return source({ kind: 'chance', n, of, label }) as boolean;
    },
    weighted(weights, label) {
      let total = 0;
      if (Array.isArray(weights))
        for (const weight of weights) total += isInteger(weight) && weight >= 0 ? weight : NaN;
      if (!(isInteger(total) && total >= 1)) {
        refuse('weighted', [weights], label, 'an array of integers from 0 up, at least one of them above 0');
      }
      // A source may keep the call, and the rule may go on to change its array.
      return source({ kind: 'weighted', weights: [...weights], total, label }) as number;
    },
    pick<Item>(items: readonly Item[], label?: string) {
      if (!Array.isArray(items) || items.length === 0) refuse('pick', [items], label, 'an array of one item or more');
      return items[source({ kind: 'pick', length: items.length, label }) as number] as Item;
    },
    sum(count, sides, label) {
      if (!(isInteger(count) && isInteger(sides) && count >= 0 && sides >= 1 && isInteger(count * sides))) {
        refuse('sum', [count, sides], label, 'integers with count >= 0 and sides >= 1');
      }
      return source({ kind: 'sum', count, sides, label }) as number;
    },
    shuffle<Item>(items: readonly Item[], label?: string) {
      if (!Array.isArray(items)) refuse('shuffle', [items], label, 'an array');
      return (source({ kind: 'shuffle', length: items.length, label }) as number[]).map(
        (index) => items[index] as Item,
      );
    },
  };
}

/** Dice outside a game: what `use` returns, and the Rng to go on with. */
export function roll<Value>(rng: Rng, use: (dice: Dice) => Value): [Value, Rng] {
  const stream = openRng(rng);
  const value = use(createDice((call) => drawFrom(stream, call)));
  return [value, stream.save()];
}

function refuse(kind: string, given: unknown[], label: string | undefined, expected: string): never {
  const where = label === undefined ? '' : ` for ${show(label)}`;
  throw new RollstepError(
    'invalid-draw',
    `dice.${kind} takes ${expected}; got (${given.map(show).join(', ')})${where}.`,
  );
}
