// The game's words, for `rollstep play`.
import type { Text } from 'rollstep';
import { CARDS, type Card } from './cards.js';
import type { View } from './hidden.js';
import type { Config } from './schemas.js';
import type { Event } from './table.js';
import type { DeckBuilder } from './types.js';

const list = (cards: readonly Card[]): string => cards.join(', ') || 'nothing';
const standings = (players: View['players']): string =>
  players.map(({ renown, resigned }) => (resigned ? 'out' : renown)).join(' to ');

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

/** A front end names a bot's choice itself, so an event tells what came of it. */
function tell(event: Event, { cards, rounds, anchorRenown }: Config): string {
  const seat = `Seat ${event.seat}`;
  switch (event.type) {
    case 'turn-began':
      return `Round ${event.round} of ${rounds}: seat ${event.seat}'s turn.`;
    case 'played':
      if (event.card === 'pilot' || event.card === 'chart') return `${seat}'s ${event.card} looks for new cards.`;
      return `${seat}'s ${event.card} brings in ${counted(cards[event.card].strength, 'coin')}.`;
    case 'bought':
      return `${seat} pays ${counted(cards[event.card].cost, 'coin')} for the ${event.card}.`;
    case 'drew':
    case 'discarded':
      return `${seat} ${event.type === 'drew' ? 'draws' : 'discards'} ${event.cards ? list(event.cards) : counted(event.count, 'card')}.`;
    case 'reshuffled':
      return `${seat}'s discards become its deck.`;
    case 'anchored':
      return `${seat} rides out the squall at anchor, and gains ${anchorRenown} renown.`;
    case 'passed':
      return `${seat} is open to the squall.`;
    case 'resigned':
      return `${seat} is out of the game.`;
  }
}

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

  event: tell,

  outcome: ({ result }, { players }) => `Game over: ${result}. Renown: ${standings(players)}.`,
};
