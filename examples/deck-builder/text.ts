// The game's words, for `rollstep play`.
import type { Text } from 'rollstep';
import { CARDS, type Card } from './cards.js';
import type { View } from './hidden.js';
import type { DeckBuilder } from './types.js';

const list = (cards: readonly Card[]): string => cards.join(', ') || 'nothing';
const standings = (players: View['players']): string =>
  players.map(({ renown, resigned }) => (resigned ? 'out' : renown)).join(' to ');

const DOES = {
  drew: 'draws',
  discarded: 'discards',
  played: 'plays',
  bought: 'buys',
  reshuffled: 'shuffles',
  anchored: 'drops an anchor',
  passed: 'passes',
  resigned: 'resigns',
};

/** Scenes, menu entries and events in plain words. */
export const text: Text<DeckBuilder> = {
  scene({ seat, phase, hand, market, coins, players }, { cards }) {
    const holding = `Seat ${seat}, you hold ${list(hand)}.`;
    if (phase !== 'turn') return `${phase === 'answer' ? 'A squall is coming.' : 'The squall hits.'} ${holding}`;
    const offers = CARDS.filter((card) => market[card] > 0).map((card) => `${card} ${cards[card].cost}`);
    return [
      `Renown: ${standings(players)}.`,
      `Prices: ${offers.join(', ') || 'all is sold'}.`,
      `${holding} Coins: ${coins}.`,
    ].join('\n');
  },

  action(action) {
    if (action.type === 'chart') return `play chart, discarding ${list(action.cards)}`;
    if (action.type === 'anchor') return 'drop anchor';
    if (action.type === 'end') return 'end turn';
    return 'card' in action ? `${action.type} ${action.card}` : action.type;
  },

  event(event, { rounds }) {
    if (event.type === 'turn-began') return `Round ${event.round} of ${rounds}: seat ${event.seat}'s turn.`;
    const deed = `Seat ${event.seat} ${DOES[event.type]}`;
    if ('card' in event) return `${deed} ${event.card}.`;
    if (!('count' in event)) return `${deed}.`;
    return `${deed} ${event.cards ? list(event.cards) : `${event.count} ${event.count === 1 ? 'card' : 'cards'}`}.`;
  },

  outcome: ({ result }, { players }) => `Game over: ${result}. Renown: ${standings(players)}.`,
};
