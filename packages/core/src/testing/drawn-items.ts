// A tape records a draw from a list as indices, which mean nothing to a reader. These dice also note the items.
import { show } from '../json/show.js';
import { showCall } from '../random/call.js';
import type { Dice } from '../random/dice.js';
import type { Tape, Taped } from './tape.js';

/** A list with more items than this, and more characters than that, is shown by its two ends. */
const LONG_LIST = { items: 16, characters: 320 };
const ITEMS_AT_EACH_END = 5;

/** The items of each draw, in words. They are kept apart from the tape, since tapes are compared and edited. */
const drawnItems = new WeakMap<Taped, string>();

/** The same dice, for a source that writes to `tape`. What they give is noted at once, before a rule can change it. */
export function notingItems(dice: Dice, tape: Tape): Dice {
  function note<Drawn>(drawn: Drawn, tell: (drawn: Drawn) => string): Drawn {
    drawnItems.set(tape.at(-1)!, tell(drawn));
    return drawn;
  }
  return {
    ...dice,
    pick: (items, label) => note(dice.pick(items, label), show),
    take: (pile, label) => note(dice.take(pile, label), show),
    shuffle: (items, label) => note(dice.shuffle(items, label), showList),
    deal: (pile, count, label) => note(dice.deal(pile, count, label), showList),
  };
}

/** A draw with its label, as the rule received it. */
export function tellDraw(draw: Taped): string {
  return `${draw.call.label ?? showCall(draw.call)}: ${drawnItems.get(draw) ?? show(draw.value)}`;
}

/** A list in full, or a long one by both its ends, since either may be the top of a deck. */
export function showList(items: readonly unknown[]): string {
  const joined = (some: readonly unknown[]): string => some.map((item) => show(item)).join(',');
  const whole = joined(items.slice(0, LONG_LIST.characters));
  if (items.length <= LONG_LIST.items || whole.length <= LONG_LIST.characters) return `[${whole}]`;
  const [first, last] = [items.slice(0, ITEMS_AT_EACH_END), items.slice(-ITEMS_AT_EACH_END)];
  return `[${joined(first)}, … ${items.length - 2 * ITEMS_AT_EACH_END} more …, ${joined(last)}]`;
}
