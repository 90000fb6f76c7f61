// Lists of cards that are kept in the order in which `dice.deal` sorts: numbers by size, then the rest by their JSON.
// A card is any JSON value but `null`, and two cards that are equal cannot be told apart.
import { canonical } from '../json/canonical.js';

/** One card. If it is an object or an array, it is deeply frozen. */
export type Card = unknown;

const texts = new WeakMap<object, string>();

function textOf(card: Card): string {
  if (typeof card !== 'object' || card === null) return JSON.stringify(card);
  let text = texts.get(card);
  if (text === undefined) {
    text = canonical(card);
    if (Object.isFrozen(card)) texts.set(card, text);
  }
  return text;
}

/** Whether JSON never escapes a character. The end of a string, whose code is NaN, does not count. */
const isPlain = (code: number): boolean => code > 0x22 && code !== 0x5c && code < 0xd800;

/** Orders two cards as `Array.prototype.sort` expects. It returns 0 exactly when they are equal. */
export function compareCards(a: Card, b: Card): number {
  if (a === b) return 0;
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  if (typeof b === 'number') return 1;
  if (typeof a === 'string' && typeof b === 'string') {
    // Most strings first differ in characters that JSON writes as they are, so they need not be written out.
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    if (isPlain(a.charCodeAt(at)) && isPlain(b.charCodeAt(at))) return a.charCodeAt(at) - b.charCodeAt(at);
  }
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
