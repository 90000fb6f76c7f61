// Lists of cards that are kept in the order in which `dice.deal` sorts: numbers by size, then the rest by their JSON.
// A card is any JSON value but `null`, and two cards that are equal cannot be told apart.
import { canonical } from '../json/canonical.js';

/** One card. If it is an object or an array, it is deeply frozen. */
export type Card = unknown;

/** The cache of strings' JSON is cleared when it holds this many, since a game may make up new cards for ever. */
const MAX_CACHED_TEXTS = 10_000;

const textOfString = new Map<unknown, string>();
const textOfObject = new WeakMap<object, string>();

function textOf(card: Card): string {
  const isObject = typeof card === 'object' && card !== null;
  let text = isObject ? textOfObject.get(card) : textOfString.get(card);
  if (text !== undefined) return text;
  text = canonical(card);
  if (textOfString.size === MAX_CACHED_TEXTS) textOfString.clear();
  if (!isObject) textOfString.set(card, text);
  else if (Object.isFrozen(card)) textOfObject.set(card, text);
  return text;
}

/** Orders two cards as `Array.prototype.sort` expects. It returns 0 exactly when they are equal. */
export function compareCards(a: Card, b: Card): number {
  if (a === b) return 0;
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  if (typeof b === 'number') return 1;
  const first = textOf(a);
  const second = textOf(b);
  return first < second ? -1 : Number(first > second);
}

/** Returns the index of a card in a sorted list, or -1 if the list has no equal card. */
export function findCard(sorted: readonly Card[], card: Card): number {
  if (typeof card !== 'object') return sorted.indexOf(card);
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareCards(sorted[middle], card) < 0) low = middle + 1;
    else high = middle;
  }
  return low < sorted.length && compareCards(sorted[low], card) === 0 ? low : -1;
}

/** Adds cards to a sorted list, and keeps it sorted. */
export function insertCards(sorted: Card[], cards: readonly Card[]): void {
  for (const card of cards) sorted.push(card);
  if (cards.length > 0 && sorted.length > 1) sorted.sort(compareCards);
}

/** Removes one card that equals `card` from a sorted list, and says whether there was one. */
export function removeCard(sorted: Card[], card: Card): boolean {
  const index = findCard(sorted, card);
  if (index >= 0) sorted.splice(index, 1);
  return index >= 0;
}
