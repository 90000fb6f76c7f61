import { equal } from '../../json/compare.js';
import { badCall, type DrawKind, isInteger } from '../call.js';
import type { Uniform } from '../stream.js';
import { checkPile, type PileCall, readPile, removeAt } from './pile.js';

const kind: DrawKind<PileCall> = {
  name: 'take',
  show: ({ pile }) => `${pile.items.length} items`,
  roll: ({ pile }, uniform) => pile.groupAt[uniform.int(0, pile.items.length - 1)]![0]!,
  count: ({ pile }) => pile.groups.length,
  branch: ({ pile }, index) => pile.groups[index]![0]!,
  chance: ({ pile }, index) => pile.groups[index]!.length / pile.items.length,
  fraction: ({ pile }, index) => [BigInt(pile.groups[index]!.length), BigInt(pile.items.length)],
  fits: ({ pile }, draw) => isInteger(draw) && pile.groupAt[draw as number]?.[0] === draw,
};

function checkTake(pile: readonly unknown[], label: string | undefined): void {
  checkPile(kind, pile, label);
  if (pile.length === 0) throw badCall(kind, [pile], label, 'a pile that is not empty: refill it first');
}

export function takeCall(pile: readonly unknown[], label: string | undefined): PileCall {
  checkTake(pile, label);
  return { kind, label, pile: readPile(pile) };
}

/** A take that nothing records, and which so has no need to group the pile. */
export function rollTake<Item>(pile: Item[], uniform: Uniform, label?: string): Item {
  checkTake(pile, label);
  const drawn = pile[uniform.int(0, pile.length - 1)];
  const first = pile.findIndex((item) => equal(item, drawn));
  return removeAt(pile, first);
}
