// How cards move between a player's deck, hand and discards.
import { type Card, remove } from './cards.js';
import type { Move, Player } from './table.js';

/** How a version of the game draws up to `count` cards. */
export type Draw = (player: Player, count: number, move: Move) => void;

/** A deck is a pile, so it has no top card to keep secret. When it runs out, the discards become the deck. */
export function drawFromPile(player: Player, count: number, move: Move): void {
  const deal = (wanted: number): Card[] => {
    const dealt = Math.min(wanted, player.deck.length);
    return dealt > 0 ? move.dice.deal(player.deck, dealt, 'cards') : [];
  };
  const cards = deal(count);
  if (cards.length < count && player.discards.length > 0) {
    player.deck = player.discards.splice(0);
    move.emit({ type: 'reshuffled', seat: move.seat });
    cards.push(...deal(count - cards.length));
  }
  addToHand(player, cards, move);
}

/** Puts drawn cards into the hand. */
export function addToHand(player: Player, cards: readonly Card[], { emit, seat }: Move): void {
  player.hand = [...player.hand, ...cards].sort();
  if (cards.length > 0) emit({ type: 'drew', seat, count: cards.length, cards: [...cards].sort() });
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
