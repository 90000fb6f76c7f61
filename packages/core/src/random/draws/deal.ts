import { copy } from '../../json/copy.js';
import { sortedJson } from '../../json/order.js';
import { badCall, type DrawKind, isBetween } from '../call.js';
import { type Fraction, toNumber } from '../fraction.js';
import type { Uniform } from '../stream.js';
import { binomial, exactBinomial } from './binomial.js';
import { checkPile, type Pile, type PileCall, readPile } from './pile.js';
import { rollTake } from './take.js';

interface DealCall extends PileCall {
  readonly count: number;
}

const ascending = (a: number, b: number): number => a - b;
const tables = new WeakMap<Pile, number[][]>();

/** `table[group][size]` is how many different hands of that size the groups from that one on can give. */
function handsTable({ pile, count }: DealCall): number[][] {
  const known = tables.get(pile);
  if (known && known[0]!.length > count) return known;
  const table = [Array.from({ length: count + 1 }, (_, size): number => (size === 0 ? 1 : 0))];
  for (const { length } of [...pile.groups].reverse()) {
    const later = table[table.length - 1]!;
    table.push(later.map((_, size) => later.slice(Math.max(0, size - length), size + 1).reduce((a, b) => a + b)));
  }
  tables.set(pile, table.reverse());
  return table;
}

/** Folds over the groups in the hand of that rank, with how many it holds of each. Hands of early items rank first. */
function foldHand<Value>(
  call: DealCall,
  rank: number,
  value: Value,
  add: (value: Value, group: readonly number[], held: number) => Value,
): Value {
  const table = handsTable(call);
  for (let at = 0, left = call.count; left > 0; at++) {
    const group = call.pile.groups[at]!;
    const later = table[at + 1]!;
    let held = Math.min(left, group.length);
    while (rank >= later[left - held]!) rank -= later[left - held--]!;
    if (held > 0) value = add(value, group, held);
    left -= held;
  }
  return value;
}

const fraction = (call: DealCall, rank: number): Fraction => [
  foldHand(call, rank, 1n, (ways, group, held) => ways * exactBinomial(group.length, held)),
  exactBinomial(call.pile.items.length, call.count),
];

const kind: DrawKind<DealCall> = {
  name: 'deal',
  show: ({ pile, count }) => `${pile.items.length} items, ${count}`,
  roll({ pile: { groupAt }, count }, uniform) {
    const left = new RemainingIndices(groupAt.length);
    const taken = new Map<readonly number[], number>();
    return Array.from({ length: count }, (_, dealt) => {
      const group = groupAt[left.at(uniform.int(0, groupAt.length - dealt - 1))]!;
      const before = taken.get(group) ?? 0;
      taken.set(group, before + 1);
      left.remove(group[before]!);
      return group[before]!;
    }).sort(ascending);
  },
  // The table takes items × count additions.
  count: (call) => (call.pile.items.length * call.count > 1e7 ? Infinity : handsTable(call)[0]![call.count]!),
  branch: (call, rank) =>
    foldHand<number[]>(call, rank, [], (hand, group, held) => {
      for (let at = 0; at < held; at++) hand.push(group[at]!);
      return hand;
    }).sort(ascending),
  chance(call, rank) {
    const all = binomial(call.pile.items.length, call.count);
    if (all > 1e12) return toNumber(fraction(call, rank));
    return foldHand(call, rank, 1, (ways, group, held) => ways * binomial(group.length, held)) / all;
  },
  fraction,
  fits({ pile: { groupAt }, count }, draw) {
    if (!Array.isArray(draw) || draw.length !== count) return false;
    const taken = new Map<readonly number[], number>();
    return [...draw].every((index, at) => {
      if (!isBetween(index, at === 0 ? 0 : draw[at - 1] + 1, groupAt.length - 1)) return false;
      // Of equal items, a hand holds the first ones.
      const group = groupAt[index]!;
      const before = taken.get(group) ?? 0;
      taken.set(group, before + 1);
      return group[before] === index;
    });
  },
};

/**
 * The indices of a pile that have not been dealt yet, as a Fenwick tree (Fenwick, 1994). Finding or removing one takes
 * logarithmic time, where an array would have to shift the rest.
 */
class RemainingIndices {
  /** Entry `i` counts the remaining indices among the `i & -i` that come just before `i`. */
  private readonly counts: number[] = [];

  constructor(size: number) {
    for (let entry = 0; entry <= size; entry++) this.counts.push(entry & -entry);
  }

  /** The remaining index that has `rank` others before it. */
  at(rank: number): number {
    const { counts } = this;
    let index = 0;
    for (let stride = 1 << (31 - Math.clz32(counts.length)); stride > 0; stride >>= 1) {
      if (index + stride < counts.length && counts[index + stride]! <= rank) rank -= counts[(index += stride)]!;
    }
    return index;
  }

  remove(index: number): void {
    for (let entry = index + 1; entry < this.counts.length; entry += entry & -entry) this.counts[entry]!--;
  }
}

function checkDeal(pile: readonly unknown[], count: number, label: string | undefined): void {
  checkPile(kind, pile, label);
  if (!isBetween(count, 0, pile.length))
    throw badCall(kind, [pile, count], label, `a count from 0 to the size of the pile, which is ${pile.length}`);
}

export function dealCall(pile: readonly unknown[], count: number, label: string | undefined): DealCall {
  checkDeal(pile, count, label);
  return { kind, label, pile: readPile(pile), count };
}

/** Removes the items at these ascending indices, and gives sorted copies of them. Each other item moves once at most. */
export function removeHand<Item>(pile: Item[], indices: readonly number[]): Item[] {
  const hand: Item[] = [];
  const size = pile.length;
  for (let index = indices[0] ?? size; index < size; index++) {
    if (index === indices[hand.length]) hand.push(copy(pile[index]!));
    else pile[index - hand.length] = pile[index]!;
  }
  pile.length = size - hand.length;
  return sortedJson(hand);
}

/** Up to this many items, looking through the pile once for each is faster than grouping it. */
const SMALL_HAND = 32;

/** Rolls a deal that nothing records. */
export function rollDeal<Item>(pile: Item[], count: number, uniform: Uniform, label?: string): Item[] {
  if (count > SMALL_HAND) return removeHand(pile, kind.roll(dealCall(pile, count, label), uniform) as number[]);
  checkDeal(pile, count, label);
  return sortedJson(Array.from({ length: count }, () => rollTake(pile, uniform)));
}
