// Version 1, kept so that its logs replay and its saves can be read. Its decks are shuffled, and its squall cannot be
// answered: every rival discards. It shares the other rules with version 2, so before you change one of those, copy it
// here as it stands.
import { defineGame } from 'rollstep';
import * as z from 'zod';
import { type Card, settings } from './cards.js';
import { secrets as ownSecrets, undoable, viewAction, viewEvent, viewTable } from './hidden.js';
import { areRivalsWithCards, tableInvariants } from './invariants.js';
import { addToHand, discard } from './piles.js';
import { discards, refuseDiscard, rivalsWithCards } from './squall.js';
import { outcome, resign, resignation, setTable } from './start-and-end.js';
import * as shared from './table.js';
import { refuseTurn, takeTurn, turnActions } from './turn.js';

/** `discarding` are the rivals that a squall still waits for. */
export const stateV1 = shared.table.extend({ discarding: z.array(shared.seat) });

/** The top of a deck is its last card. When the deck runs out, the discards are shuffled to make a new one. */
function drawFromTop(player: shared.Player, count: number, move: shared.Move): void {
  const cards: Card[] = [];
  while (cards.length < count && player.deck.length + player.discards.length > 0) {
    if (player.deck.length === 0) {
      player.deck = move.dice.shuffle(player.discards.splice(0), 'deck');
      move.emit({ type: 'reshuffled', seat: move.seat });
    }
    cards.push(player.deck.pop()!);
  }
  addToHand(player, cards, move);
}

export default defineGame({
  id: 'deck-builder',
  version: 1,
  config: settings,
  state: stateV1,
  action: shared.tableAction,
  event: shared.event,
  seats: (config) => config.seats,
  setup: (deal) => ({ ...setTable(deal, drawFromTop), discarding: [] }),
  actors: ({ discarding, active }) => (discarding.length > 0 ? discarding : [active]),
  anytime: resignation,

  actions: (state, config, seat): z.infer<typeof shared.tableAction>[] =>
    seat === state.active ? turnActions(state, config) : discards(state.players[seat]!.hand),

  refuse(state, action, config, seat) {
    if (seat !== state.active) return refuseDiscard(state.players[seat]!.hand, action);
    if (action.type === 'discard' || action.type === 'resign') return 'Play a card, buy one, or end your turn.';
    return refuseTurn(state, action, config);
  },

  apply(state, action, move) {
    state.discarding = move.seat === state.active ? [] : state.discarding.filter((seat) => seat !== move.seat);
    if (action.type === 'resign') return resign(state, move);
    if (action.type === 'discard') return discard(state.players[move.seat]!, [action.card], move);
    takeTurn(state, action, move, drawFromTop);
    if (action.type === 'play' && action.card === 'squall') state.discarding = rivalsWithCards(state);
  },

  outcome,
  hidden: {
    view: (state, seat) => viewTable(state, state.discarding.length > 0 ? 'discard' : 'turn', seat),
    viewEvent,
    viewAction,
    undoable,
  },
  invariants: {
    ...tableInvariants,
    'a squall waits only for rivals with cards, and for each once': (state) =>
      areRivalsWithCards(state, state.discarding),
  },
});

/** Every deck is named under every seat, so that its order is kept from its owner too. */
export function secrets(table: shared.Table, seat: number): string[] {
  return [...new Set([...ownSecrets(table, seat), ...table.players.map((_, owner) => `players.${owner}.deck`)])];
}

export { policies } from './bots.js';
export { reveals } from './hidden.js';
export { text } from './text.js';
