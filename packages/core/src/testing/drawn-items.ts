// A draw from a list is recorded as indices, which mean nothing to a reader. This file remembers the items that were
// drawn, so that a failure message can name them. `placeOfRule` skips this file's stack frames by its name.

import { show } from '../json/show.js';
import { showCall } from '../random/call.js';
import type { Dice } from '../random/dice.js';
import type { RecordedDraw, Recording } from './recording.js';

/** A list that exceeds both of these limits is abbreviated to its first and last items. */
const LONG_LIST = { items: 16, characters: 320 };
const ITEMS_AT_EACH_END = 5;

/**
 * The description of the items that each draw gave. It is not part of the recording, since recordings are compared and
 * edited.
 */
const drawnItems = new WeakMap<RecordedDraw, string>();

/**
 * Wraps dice so that the items they give are remembered for `describeDraw`. The dice must already write to `recording`.
 * Items are turned into text at once, before a rule can change them.
 */
export function rememberingItems(dice: Dice, recording: Recording): Dice {
  function note<Drawn>(drawn: Drawn, describe: (drawn: Drawn) => string): Drawn {
    drawnItems.set(recording.at(-1)!, describe(drawn));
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

/** Describes a draw by its label and the value or items that the rule received. */
export function describeDraw(draw: RecordedDraw): string {
  return `${draw.call.label ?? showCall(draw.call)}: ${drawnItems.get(draw) ?? show(draw.value)}`;
}

/** Shows a short list in full, and a long one by both its ends, since either end may be the top of a deck. */
export function showList(items: readonly unknown[]): string {
  const joined = (some: readonly unknown[]): string => some.map((item) => show(item)).join(',');
  const whole = joined(items.slice(0, LONG_LIST.characters));
  if (items.length <= LONG_LIST.items || whole.length <= LONG_LIST.characters) return `[${whole}]`;
  const [first, last] = [items.slice(0, ITEMS_AT_EACH_END), items.slice(-ITEMS_AT_EACH_END)];
  return `[${joined(first)}, … ${items.length - 2 * ITEMS_AT_EACH_END} more …, ${joined(last)}]`;
}
