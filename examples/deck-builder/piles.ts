// How cards move between a player's deck, hand and discards.
import { type Card, remove } from './cards.js';
import type { Move, Player } from './table.js';

/** Draws up to `count` cards. When the deck runs out, the discards are shuffled to make a new one. */
export function draw(player: Player, count: number, { dice, emit, seat }: Move): void {
  const cards: Card[] = [];
  while (cards.length < count && player.deck.length + player.discards.length > 0) {
    if (player.deck.length === 0) {
      player.deck = dice.shuffle(player.discards.splice(0), 'deck');
      emit({ type: 'reshuffled', seat });
    }
    cards.push(player.deck.pop()!);
  }
  player.hand = [...player.hand, ...cards].sort();
  if (cards.length > 0) emit({ type: 'drew', seat, count: cards.length, cards: cards.sort() });
}

/** Puts cards from the hand face down on the discards. */
export function discard(player: Player, cards: readonly Card[], { emit, seat }: Move): void {
  for (const card of cards) remove(player.hand, card);
  addToDiscards(player, cards);
  if (cards.length > 0) emit({ type: 'discarded', seat, count: cards.length, cards: [...cards].sort() });
}

/** Discards are kept sorted, as hands are, so the order in which cards came makes no difference. */
export function addToDiscards(player: Player, cards: readonly Card[]): void {
  player.discards = [...player.discards, ...cards].sort();
}
