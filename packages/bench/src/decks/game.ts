import { type Dice, defineGame } from 'rollstep';
import * as z from 'zod';
import { applyMove, deal, hasLoser, type Move, movesOf, type Table, viewOf } from './rules.js';

const cards = z.array(
  z.strictObject({ id: z.int(), kind: z.enum(['scout', 'archer', 'trader', 'raider', 'knight', 'baron']) }),
);

const definition = {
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
  setup: ({ dice }: { dice: Dice }) => deal(dice.shuffle),
  actor: (table: Table) => table.seat,
  actions: (table: Table) => movesOf(table),
  apply: (table: Table, move: Move, { dice }: { dice: Dice }) => applyMove(table, move, dice.shuffle),
  outcome(table: Table) {
    if (!hasLoser(table)) return null;
    return table.seat === 0 ? { result: 'seat 0 wins', scores: [1, 0] } : { result: 'seat 1 wins', scores: [0, 1] };
  },
};

/** The deck-builder as a rollstep game. */
export const deckBuilder = defineGame(definition);

/** The same game, with its hands and decks hidden. */
export const secretDeckBuilder = defineGame({ ...definition, hidden: { view: viewOf, viewEvent: () => null } });
