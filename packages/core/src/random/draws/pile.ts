import { canonical } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { copy } from '../../json/copy.js';
import { badCall, type Call, type DrawKind } from '../call.js';

/** A pile as it was when it was drawn from. It shares nothing with the pile itself. */
export interface Pile {
  readonly items: readonly unknown[];
  /** For each distinct item, the indices at which it lies, ascending. */
  readonly groups: readonly (readonly number[])[];
  /** For each index, its group. */
  readonly groupAt: readonly (readonly number[])[];
}

/** A call that draws from a pile. */
export interface PileCall extends Call {
  readonly pile: Pile;
}

/** Enumeration shows the same piles again for each branch, so the latest of each length (modulo this) is kept. */
const REMEMBERED = 128;
const latest: (Pile | undefined)[] = Array.from({ length: REMEMBERED });

/** Groups a pile's equal items. */
export function readPile(given: readonly unknown[]): Pile {
  const known = latest[given.length % REMEMBERED];
  if (known && sameItems(known.items, given)) return known;

  const items = copy(given);
  // Two maps, so that a string is never taken for the object that it spells.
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
  return (latest[items.length % REMEMBERED] = { items, groups, groupAt });
}

function sameItems(ours: readonly unknown[], theirs: readonly unknown[]): boolean {
  if (ours.length !== theirs.length) return false;
  for (let index = 0; index < ours.length; index++)
    if (ours[index] !== theirs[index] && !equal(ours[index], theirs[index])) return false;
  return true;
}

/** Throws unless items can be removed from this pile. */
export function checkPile(kind: DrawKind, pile: unknown, label: string | undefined): void {
  if (Array.isArray(pile) && !Object.isSealed(pile)) return;
  const expected = Array.isArray(pile)
    ? 'a pile that is not frozen, since it removes what it draws: copy it into the state first'
    : 'an array as its pile';
  throw badCall(kind, [pile], label, expected);
}

/** Removes an item, and gives a copy of it, which is no draft and stands nowhere else. */
export function removeAt<Item>(pile: Item[], index: number): Item {
  return copy(pile.splice(index, 1)[0]!);
}
