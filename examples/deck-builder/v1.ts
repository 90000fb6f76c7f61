// Version 1, kept so that its logs replay and its saves can be read. Its squall cannot be answered: every rival
// discards. It shares the other rules with version 2, so before you change one of those, copy it here as it stands.
import { defineGame } from 'rollstep';
import * as z from 'zod';
import { settings } from './cards.js';
import { undoable, viewAction, viewEvent, viewTable } from './hidden.js';
import { areRivalsWithCards, tableInvariants } from './invariants.js';
import { discard } from './piles.js';
import { discards, refuseDiscard, rivalsWithCards } from './squall.js';
import { outcome, resign, resignation, setTable } from './start-and-end.js';
import * as shared from './table.js';
import { refuseTurn, takeTurn, turnActions } from './turn.js';

/** `discarding` are the rivals that a squall still waits for. */
export const stateV1 = shared.table.extend({ discarding: z.array(shared.seat) });

export default defineGame({
  id: 'deck-builder',
  version: 1,
  config: settings,
  state: stateV1,
  action: shared.tableAction,
  event: shared.event,
  seats: (config) => config.seats,
  setup: (deal) => ({ ...setTable(deal), discarding: [] }),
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
    takeTurn(state, action, move);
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

export { policies } from './bots.js';
export { reveals, secrets } from './hidden.js';
export { text } from './text.js';
