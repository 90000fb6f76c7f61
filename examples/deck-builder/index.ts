// Beacons, a deck-builder for two to four. Each seat has a deck of its own, and after eight rounds the most renown wins.
//
// In your turn, play any cards from your hand, then buy one card or none. What you played, held and bought goes face
// down on your discards, and you draw a new hand. When your deck runs out, your discards become your deck.
// You may resign at any moment. Each card has a cost and a strength, which are settings (see cards.ts):
//
//   skiff, barge  Gain its strength in coins.
//   pilot         Draw its strength in cards.
//   chart         Discard any of your other cards. Draw as many, and its strength more.
//   squall        Gain its strength in coins. Every rival discards a card of their choice.
//   anchor        Gain its strength in coins. Or drop it in a rival's squall, to gain renown and lose no other card.
//   beacon        Gain its strength in renown when you buy it. It cannot be played, and so clogs your deck.
import { defineGame } from 'rollstep';
import { undoable, viewAction, viewEvent, viewTable } from './hidden.js';
import { invariants } from './invariants.js';
import { fromVersion1 } from './migrate.js';
import { drawFromPile } from './piles.js';
import * as schemas from './schemas.js';
import * as squall from './squall.js';
import { outcome, resign, resignation, setTable } from './start-and-end.js';
import { event } from './table.js';
import { refuseTurn, takeTurn, turnActions } from './turn.js';

export default defineGame({
  id: 'deck-builder',
  version: 2,
  migrate: { 1: fromVersion1 },
  config: schemas.config,
  state: schemas.state,
  action: schemas.action,
  event,
  seats: (config) => config.seats,
  setup: (deal) => ({ ...setTable(deal, drawFromPile), squall: { asked: [], exposed: [] } }),
  actors: squall.actors,
  anytime: resignation,

  actions(state, config, seat) {
    const { hand } = state.players[seat]!;
    const phase = squall.phaseOf(state);
    if (phase === 'answer') return squall.answers(hand);
    return phase === 'discard' ? squall.discards(hand) : turnActions(state, config);
  },

  refuse(state, action, config, seat) {
    const { hand } = state.players[seat]!;
    const phase = squall.phaseOf(state);
    if (phase === 'answer') return squall.refuseAnswer(hand, action);
    if (phase === 'discard') return squall.refuseDiscard(hand, action);
    if (action.type === 'play' || action.type === 'chart' || action.type === 'buy' || action.type === 'end')
      return refuseTurn(state, action, config);
    return 'Play a card, buy one, or end your turn.';
  },

  apply(state, action, move) {
    if (action.type === 'anchor') return squall.dropAnchor(state, move);
    if (action.type === 'pass') return squall.pass(state, move);
    if (action.type === 'discard') return squall.loseCard(state, action.card, move);
    if (action.type === 'resign') {
      squall.leaveSquall(state, move.seat);
      return resign(state, move);
    }
    takeTurn(state, action, move, drawFromPile);
    if (action.type === 'play' && action.card === 'squall') state.squall.asked = squall.rivalsWithCards(state);
  },

  outcome,
  hidden: { view: (state, seat) => viewTable(state, squall.phaseOf(state), seat), viewEvent, viewAction, undoable },
  invariants,
});

export { policies } from './bots.js';
export { reveals, secrets } from './hidden.js';
export { measures } from './measures.js';
export { text } from './text.js';
