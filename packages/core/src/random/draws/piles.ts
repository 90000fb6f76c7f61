// `dice.take` and `dice.deal`, which draw from a pile without replacement. Equal items are interchangeable, so a call
// has one branch for each distinct item or hand, and the hands follow the multivariate hypergeometric distribution.

import { canonical, sortedJson } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { copy } from '../../json/copy.js';
import { badCall, type Call, type DrawKind, isBetween, isInteger } from '../call.js';
import { binomial, exactBinomial, type Fraction, toNumber } from '../fraction.js';
import type { Uniform } from '../stream.js';

/** A snapshot of a pile at the time of a draw. It shares no object with the pile itself. */
interface Pile {
  readonly items: readonly unknown[];
  /** For each distinct item, the indices at which the pile holds it, in ascending order. */
  readonly groups: readonly (readonly number[])[];
  /** For each index of the pile, the member of `groups` that contains that index. */
  readonly groupAt: readonly (readonly number[])[];
}

/** A dice call that draws from a pile, which is `take` or `deal`. */
export interface PileCall extends Call {
  readonly pile: Pile;
}

/**
 * Enumeration passes the same piles again for each branch, so the latest snapshot of each length is cached. The cache
 * has this many slots, and a pile's slot is its length modulo this number.
 */
const CACHE_SLOTS = 128;
const latest: (Pile | undefined)[] = Array.from({ length: CACHE_SLOTS });

/** Takes a snapshot of a pile, with its equal items grouped. */
function snapshotPile(given: readonly unknown[]): Pile {
  const known = latest[given.length % CACHE_SLOTS];
  if (known && sameItems(known.items, given)) return known;

  const items = copy(given);
  // Objects have a map of their own, so that a string is never confused with the object whose JSON it spells.
  const plain = new Map<unknown, number[]>();
  const trees = new Map<unknown, number[]>();
  const groups: number[][] = [];
  const groupAt = items.map((item, index) => {
    const byKey = typeof item === 'object' ? trees : plain;
    const key = byKey === trees ? canonical(item) : item;
    let group = byKey.get(key);
    if (!group) {
      byKey.set(key, (group = []));
      groups.push(group);
    }
    group.push(index);
    return group;
  });
  return (latest[items.length % CACHE_SLOTS] = { items, groups, groupAt });
}

function sameItems(ours: readonly unknown[], theirs: readonly unknown[]): boolean {
  if (ours.length !== theirs.length) return false;
  for (let index = 0; index < ours.length; index++)
    if (ours[index] !== theirs[index] && !equal(ours[index], theirs[index])) return false;
  return true;
}

/** Throws `invalid-draw` unless `pile` is an array from which items can be removed. */
function checkPile(kind: DrawKind, pile: unknown, label: string | undefined): void {
  if (Array.isArray(pile) && !Object.isSealed(pile)) return;
  const expected = Array.isArray(pile)
    ? 'a pile that is not frozen, since it removes what it draws: copy it into the state first'
    : 'an array as its pile';
  throw badCall(kind, [pile], label, expected);
}

/** Removes an item from a pile and returns a copy, which is not an immer draft and is shared with nothing else. */
export function removeAt<Item>(pile: Item[], index: number): Item {
  return copy(pile.splice(index, 1)[0]!);
}

const TAKE: DrawKind<PileCall> = {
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
  checkPile(TAKE, pile, label);
  if (pile.length === 0) throw badCall(TAKE, [pile], label, 'a pile that is not empty: refill it first');
}

export function takeCall(pile: readonly unknown[], label: string | undefined): PileCall {
  checkTake(pile, label);
  return { kind: TAKE, label, pile: snapshotPile(pile) };
}

/** Rolls `dice.take` when the draw is not recorded, which saves grouping the pile's items. */
export function rollTake<Item>(pile: Item[], uniform: Uniform, label?: string): Item {
  checkTake(pile, label);
  const drawn = pile[uniform.int(0, pile.length - 1)];
  const first = pile.findIndex((item) => equal(item, drawn));
  return removeAt(pile, first);
}

interface DealCall extends PileCall {
  readonly count: number;
}

const ascending = (a: number, b: number): number => a - b;
const tables = new WeakMap<Pile, number[][]>();

/**
 * Counts hands by dynamic programming. `table[group][size]` is the number of different hands of that size that use only
 * the groups from `group` on.
 */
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

/**
 * Finds the hand with this rank, and folds `add` over its groups, passing how many items the hand holds of each. Hands
 * of the pile's earlier items have the lower ranks.
 */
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

const DEAL: DrawKind<DealCall> = {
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
  // Building `handsTable` takes items × count additions, so the hands of a larger deal are not counted.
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
      // A hand always holds the first indices of a group of equal items.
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

  /** Returns the remaining index that has `rank` remaining indices before it. */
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
  checkPile(DEAL, pile, label);
  if (!isBetween(count, 0, pile.length))
    throw badCall(DEAL, [pile, count], label, `a count from 0 to the size of the pile, which is ${pile.length}`);
}

export function dealCall(pile: readonly unknown[], count: number, label: string | undefined): DealCall {
  checkDeal(pile, count, label);
  return { kind: DEAL, label, pile: snapshotPile(pile), count };
}

/**
 * Removes the items at these ascending indices, and returns sorted copies of them. Every other item moves at most once.
 */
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

/** For a hand of up to this many items, searching the pile once for each item is faster than grouping the pile. */
const SMALL_HAND = 32;

/** Rolls `dice.deal` when the draw is not recorded. */
export function rollDeal<Item>(pile: Item[], count: number, uniform: Uniform, label?: string): Item[] {
  if (count > SMALL_HAND) return removeHand(pile, DEAL.roll(dealCall(pile, count, label), uniform) as number[]);
  checkDeal(pile, count, label);
  return sortedJson(Array.from({ length: count }, () => rollTake(pile, uniform)));
}
