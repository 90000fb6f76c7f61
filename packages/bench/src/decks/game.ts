import { defineGame } from 'rollstep';
import * as z from 'zod';
import { applyMove, deal, hasLoser, movesOf } from './rules.js';

const cards = z.array(
  z.strictObject({ id: z.int(), kind: z.enum(['scout', 'archer', 'trader', 'raider', 'knight', 'baron']) }),
);

/** The deck-builder as a rollstep game. */
export const deckBuilder = defineGame({
  id: 'deck-builder',
  version: 1,
  seats: 2,
  state: z.strictObject({
    players: z.array(z.strictObject({ health: z.int(), deck: cards, hand: cards, played: cards, discards: cards })),
    supply: cards,
    row: cards,
    coins: z.int(),
    seat: z.int(),
  }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.enum(['play', 'buy']), index: z.int() }),
    z.strictObject({ type: z.literal('end') }),
  ]),
  setup: ({ dice }) => deal(dice.shuffle),
  actor: (table) => table.seat,
  actions: (table) => movesOf(table),
  apply: (table, move, { dice }) => applyMove(table, move, dice.shuffle),
  outcome(table) {
    if (!hasLoser(table)) return null;
    return table.seat === 0 ? { result: 'seat 0 wins', scores: [1, 0] } : { result: 'seat 1 wins', scores: [0, 1] };
  },
});
