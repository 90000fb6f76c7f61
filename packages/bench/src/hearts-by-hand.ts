// One deal of the Hearts example, written with `defineGame`, as the baseline for scripts. It shares the example's card
// logic and draws the same dice, so both play the very same games.
import { defineGame } from 'rollstep';
import * as z from 'zod';
import { DECK, highestOf, playable, pointsOfDeal, suitOf, threesOf } from '../../../examples/hearts/cards.js';
import { type Hearts, outcomeOf } from '../../../examples/hearts/rules.js';

const SEATS = [0, 1, 2, 3];
const SORTED_DECK = DECK.toSorted();
const card = z.enum(DECK);
const piles = z.array(z.array(card));

export const heartsByHand = defineGame({
  id: 'hearts-by-hand',
  version: 1,
  seats: 4,
  scoreRange: [-26, 0],
  state: z.strictObject({
    hands: piles,
    passed: piles,
    won: piles,
    trick: z.array(card),
    leader: z.int().nullable(),
    heartsBroken: z.boolean(),
  }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('pass'), cards: z.array(card).length(3) }),
    z.strictObject({ type: z.literal('play'), card }),
  ]),
  event: z.strictObject({ type: z.literal('played'), seat: z.int(), card }),

  setup({ dice }) {
    const deck = [...SORTED_DECK];
    const hands = SEATS.map(() => dice.deal(deck, 13));
    return { hands, passed: [[], [], [], []], won: [[], [], [], []], trick: [], leader: null, heartsBroken: false };
  },

  actors: ({ leader, passed, trick }) =>
    leader === null ? SEATS.filter((seat) => passed[seat]!.length === 0) : [(leader + trick.length) % 4],

  actions: ({ leader, hands, trick, heartsBroken }, _config, seat): Hearts['action'][] =>
    leader === null
      ? threesOf(hands[seat]!).map((cards) => ({ type: 'pass', cards }))
      : playable(hands[seat]!, trick, heartsBroken).map((card) => ({ type: 'play', card })),

  apply(state, action, { seat, emit }) {
    const { hands, passed, trick } = state;
    if (action.type === 'pass') {
      passed[seat] = action.cards;
      hands[seat] = hands[seat]!.filter((held) => !action.cards.includes(held));
      if (passed.some((cards) => cards.length === 0)) return;
      state.hands = SEATS.map((to) => [...hands[to]!, ...passed[(to + 3) % 4]!].sort());
      state.leader = state.hands.findIndex((hand) => hand.includes('2♣'));
      return;
    }
    hands[seat]!.splice(hands[seat]!.indexOf(action.card), 1);
    trick.push(action.card);
    emit({ type: 'played', seat, card: action.card });
    if (suitOf(action.card) === '♥') state.heartsBroken = true;
    if (trick.length < 4) return;
    state.leader = (state.leader! + trick.indexOf(highestOf(trick))) % 4;
    state.won[state.leader]!.push(...trick);
    state.trick = [];
  },

  outcome: ({ hands, won }) => (hands.every((hand) => hand.length === 0) ? outcomeOf(pointsOfDeal(won)) : null),

  hidden: {
    view: ({ hands, passed, ...open }, seat) => ({
      ...open,
      hands: hands.map((hand, owner) => (owner === seat ? hand : hand.map(() => null))),
      passed: seat === null ? [] : passed[seat]!,
    }),
    viewEvent: (event) => event,
  },
});
