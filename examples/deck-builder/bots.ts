// Bots that play from the view alone. None reads `actions`, so the subsets of a hand are never listed for them.
import type { Policy } from 'rollstep';
import { type Card, type Settings } from './cards.js';
import type { View } from './hidden.js';
import type { Action } from './schemas.js';
import type { DeckBuilder } from './types.js';

const LEAST_USEFUL_FIRST: readonly Card[] = ['beacon', 'skiff', 'anchor', 'chart', 'pilot', 'barge', 'squall'];
const COIN_CARDS = ['squall', 'barge', 'skiff', 'anchor'] as const;

/** Draws what it can, then plays every card that gives coins. A chart swaps the beacons for new cards. */
function playNext(hand: readonly Card[]): Action | undefined {
  if (hand.includes('pilot')) return { type: 'play', card: 'pilot' };
  if (hand.includes('chart')) return { type: 'chart', cards: hand.filter((card) => card === 'beacon') };
  const card = COIN_CARDS.find((name) => hand.includes(name));
  return card && { type: 'play', card };
}

/** A bot that buys the first card of its wish list that it can. */
function buying(wishes: (view: View, config: Settings) => readonly Card[]): Policy<DeckBuilder> {
  return (view, { config }) => {
    const { phase, hand, market, coins } = view;
    if (phase === 'answer') return { type: hand.includes('anchor') ? 'anchor' : 'pass' };
    if (phase === 'discard') return { type: 'discard', card: LEAST_USEFUL_FIRST.find((card) => hand.includes(card))! };
    const card = wishes(view, config).find((wish) => market[wish] > 0 && config.cards[wish].cost <= coins);
    return playNext(hand) ?? (card ? { type: 'buy', card } : { type: 'end' });
  };
}

/** `trader` buys only coins and beacons, `raider` prefers squalls, and `builder` improves its deck before it scores. */
export const policies = {
  trader: buying(() => ['beacon', 'barge']),
  raider: buying(() => ['beacon', 'squall', 'barge', 'anchor']),
  builder: buying(({ round }, { rounds }) => {
    const engine: Card[] = round % 2 === 0 ? ['pilot', 'barge', 'chart'] : ['barge', 'chart'];
    return round <= rounds / 3 ? engine : ['beacon', ...engine];
  }),
};
