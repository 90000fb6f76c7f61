// The schemas that every version shares, and the types that follow from them. Rule files import their types from here.
import type { SetupContext, Turn } from 'rollstep';
import * as z from 'zod';
import { card, type Settings } from './cards.js';

const count = z.int().min(0);
const pile = z.array(card);

/** The number of a seat. */
export const seat = z.int().min(0).max(3);

const player = z.strictObject({ hand: pile, deck: pile, discards: pile, renown: count, resigned: z.boolean() });
export type Player = z.infer<typeof player>;

/** All of a state but its squall. */
export const table = z.strictObject({
  players: z.array(player),
  market: z.record(card, count),
  round: z.int().min(1),
  /** The seat whose turn it is, the cards that it has played in this turn, and the coins that they gave. */
  active: seat,
  played: pile,
  coins: count,
});
export type Table = z.infer<typeof table>;

/** What a seat may do in its own turn. */
export const turnAction = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('play'), card: card.exclude(['beacon', 'chart']) }),
  z.strictObject({ type: z.literal('chart'), cards: pile }),
  z.strictObject({ type: z.literal('buy'), card }),
  z.strictObject({ type: z.literal('end') }),
]);
export type TurnAction = z.infer<typeof turnAction>;

/** The actions of every version. */
export const tableAction = z.discriminatedUnion('type', [
  ...turnAction.options,
  z.strictObject({ type: z.literal('discard'), card }),
  z.strictObject({ type: z.literal('resign') }),
]);

/** What can happen. Only a card's owner is told the `cards` that it drew or discarded. */
export const event = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['drew', 'discarded']), seat, count, cards: pile.optional() }),
  z.strictObject({ type: z.enum(['played', 'bought']), seat, card }),
  z.strictObject({ type: z.enum(['reshuffled', 'anchored', 'passed', 'resigned']), seat }),
  z.strictObject({ type: z.literal('turn-began'), seat, round: z.int() }),
]);
export type Event = z.infer<typeof event>;

/** What the setup works with. */
export type Deal = SetupContext<Settings, Event>;

/** What a rule works with: the settings, the dice, `emit`, and the seat that acts. */
export type Move = Turn<Settings, Event>;
