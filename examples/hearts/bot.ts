// A bot for Hearts that follows rules of thumb: get rid of dangerous cards, and lose every trick that you can.
import type { Policy } from 'rollstep';
import { type Card, highestOf, pointsIn, pointsOf, preferring, rankOf, suitOf } from './cards.js';
import type { Hearts } from './rules.js';

const best = <Item>(items: readonly Item[], worth: (item: Item) => number): Item =>
  items.reduce((top, item) => (worth(item) > worth(top) ? item : top));

/** How much a card is worth getting rid of. The high spades may win the queen, and high hearts win hearts. */
function dangerOf(card: Card): number {
  if (card === 'Q♠') return 100;
  if (suitOf(card) === '♠') return rankOf(card) > rankOf('Q♠') ? 50 + rankOf(card) : rankOf(card) / 2;
  return rankOf(card) + (suitOf(card) === '♥' ? 3 : 0);
}

/** Chooses one of the cards that may be played to a trick. */
function cardToPlay(cards: readonly Card[], trick: readonly Card[]): Card {
  if (trick.length === 0) return best(cards, (card) => -dangerOf(card));
  const top = highestOf(trick);
  if (suitOf(cards[0]!) !== suitOf(top)) return best(cards, dangerOf);

  // The last to play can safely spend a high card on a trick with no points in it.
  const harmless = preferring(cards, (card) => pointsOf(card) < 13);
  const losing = cards.filter((card) => rankOf(card) < rankOf(top));
  if (losing.includes('Q♠')) return 'Q♠';
  if (trick.length === 3 && (losing.length === 0 || pointsIn(trick) === 0)) return best(harmless, rankOf);
  return losing.length > 0 ? best(losing, rankOf) : best(harmless, (card) => -rankOf(card));
}

/** Chooses the three cards of a hand to pass, in the order in which they lie in the hand. */
function cardsToPass(hand: readonly Card[]): Card[] {
  const worst = hand.toSorted((a, b) => dangerOf(b) - dangerOf(a)).slice(0, 3);
  return hand.filter((card) => worst.includes(card));
}

export const cautious: Policy<Hearts> = ({ hands, trick, leader }, { actions, seat }) => {
  if (leader === null) return { type: 'pass', cards: cardsToPass(hands[seat] as Card[]) };
  return {
    type: 'play',
    card: cardToPlay(
      actions.map((action) => (action as { card: Card }).card),
      trick,
    ),
  };
};
