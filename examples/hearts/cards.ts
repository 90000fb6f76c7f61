// The cards of Hearts, and which of them may be played. A card is its rank and its suit, such as 'Q♠'.

const RANKS = ['2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K', 'A'] as const;
const SUITS = ['♣', '♦', '♠', '♥'] as const;

export type Card = `${(typeof RANKS)[number]}${(typeof SUITS)[number]}`;

export const DECK: readonly Card[] = SUITS.flatMap((suit) => RANKS.map((rank): Card => `${rank}${suit}`));

export const suitOf = (card: Card): string => card[1]!;
export const rankOf = (card: Card): number => '23456789TJQKA'.indexOf(card[0]!);

/** Each heart costs a point, and the queen of spades 13. */
export const pointsOf = (card: Card): number => (card === 'Q♠' ? 13 : Number(suitOf(card) === '♥'));
export const pointsIn = (cards: readonly Card[]): number => cards.reduce((sum, card) => sum + pointsOf(card), 0);

/** Returns the cards that pass a test, or all of them if none does. */
export function preferring(cards: readonly Card[], test: (card: Card) => boolean): readonly Card[] {
  const passing = cards.filter(test);
  return passing.length > 0 ? passing : cards;
}

/** Lists the cards of a hand that may be played to a trick. */
export function playable(hand: readonly Card[], trick: readonly Card[], heartsBroken: boolean): readonly Card[] {
  const [led] = trick;
  const isFirstTrick = hand.length === 13;
  // The two of clubs opens, and hearts may not be led until one has been played.
  if (!led) return preferring(hand, (card) => (isFirstTrick ? card === '2♣' : heartsBroken || suitOf(card) !== '♥'));
  // You must follow suit if you can, and may not throw points on the first trick unless you have nothing else.
  const following = preferring(hand, (card) => suitOf(card) === suitOf(led));
  return isFirstTrick ? preferring(following, (card) => pointsOf(card) === 0) : following;
}

/** Returns the card that takes a trick, which is the highest of the suit that was led. */
export function highestOf(trick: readonly Card[]): Card {
  return trick.reduce((best, card) => (suitOf(card) === suitOf(best) && rankOf(card) > rankOf(best) ? card : best));
}

/** Lists every way to choose three cards of a hand. */
export function threesOf(hand: readonly Card[]): Card[][] {
  const threes: Card[][] = [];
  for (let a = 0; a < hand.length; a++)
    for (let b = a + 1; b < hand.length; b++)
      for (let c = b + 1; c < hand.length; c++) threes.push([hand[a]!, hand[b]!, hand[c]!]);
  return threes;
}

/** Returns what each seat scores for a deal. A seat that took every point has shot the moon, and the others score 26. */
export function pointsOfDeal(won: readonly (readonly Card[])[]): number[] {
  const points = won.map(pointsIn);
  return points.includes(26) ? points.map((own) => 26 - own) : points;
}
