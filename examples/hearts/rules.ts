// Hearts, for four. Avoid taking hearts and the queen of spades. When someone has 100 points, the fewest points win.
import type { TypesOf } from 'rollstep';
import { defineScript, type Script, type ScriptContext, type Zone } from 'rollstep/script';
import * as z from 'zod';
import { type Card, DECK, highestOf, playable, pointsOfDeal, suitOf, threesOf } from './cards.js';

const SEATS = [0, 1, 2, 3];
const GOAL = 100;

/** How many seats to the left the cards are passed, deal by deal: left, right, across, and then not at all. */
const PASSES = [1, 3, 2, 0];

const card = z.enum(DECK);

type Table = ScriptContext<unknown, Card>;

function deal(deck: Zone<Card>, hands: readonly Zone<Card>[], draw: Table['draw']): void {
  for (const hand of hands) draw(13, deck, hand);
}

function* setThreeAside({ ask, move }: Table, seat: number, hand: Zone<Card>, aside: Zone<Card>): Script {
  const choices = threesOf(hand).map((cards) => ({ type: 'pass', cards }) as const);
  const { cards } = yield* ask(seat, choices, { label: 'pass three cards' });
  move(cards, hand, aside);
}

export const hearts = defineScript({
  id: 'hearts',
  version: 1,
  seats: 4,
  config: z.strictObject({ oneDeal: z.boolean().default(false) }),
  // `leader` is null until the cards have been passed.
  state: z.strictObject({
    points: z.array(z.int()),
    deals: z.int(),
    leader: z.int().nullable(),
    heartsBroken: z.boolean(),
  }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('pass'), cards: z.array(card).length(3) }),
    z.strictObject({ type: z.literal('play'), card }),
  ]),
  event: z.strictObject({ type: z.literal('scored'), points: z.array(z.int()) }),
  card,
  zones: {
    deck: 'nobody',
    hands: { each: 'owner' },
    passed: { each: 'owner' },
    trick: 'everyone',
    won: { each: 'everyone' },
  },

  setup({ zones, add, draw }) {
    add(DECK, zones.deck);
    deal(zones.deck, zones.hands, draw);
    return { points: [0, 0, 0, 0], deals: 0, leader: null, heartsBroken: false };
  },

  // One run is the passing of cards, or one trick.
  *script(state, table) {
    const { config, emit, ask, all, draw, move } = table;
    const { deck, hands, passed, trick, won } = state;

    // Everyone passes three cards, and then the holder of the two of clubs leads.
    if (state.leader === null) {
      const distance = PASSES[state.deals % 4]!;
      if (distance > 0) yield* all(SEATS, (seat) => setThreeAside(table, seat, hands[seat]!, passed[seat]!));
      for (const seat of SEATS) move(passed[seat]!, passed[seat]!, hands[(seat + distance) % 4]!);
      state.leader = hands.findIndex((hand) => hand.includes('2♣'));
      return;
    }

    // Each seat plays a card in turn. The highest card of the suit that was led takes the trick, and its seat leads next.
    for (const turn of SEATS) {
      const seat = (state.leader + turn) % 4;
      const cards = playable(hands[seat]!, trick, state.heartsBroken);
      const { card } = yield* ask(
        seat,
        cards.map((card) => ({ type: 'play', card })),
        { open: true, label: 'play a card' },
      );
      move([card], hands[seat]!, trick);
      if (suitOf(card) === '♥') state.heartsBroken = true;
    }
    state.leader = (state.leader + trick.indexOf(highestOf(trick))) % 4;
    move(trick, trick, won[state.leader]!);
    if (hands[0]!.length > 0) return;

    // After 13 tricks the deal is scored.
    const points = pointsOfDeal(won);
    emit({ type: 'scored', points });
    state.points = state.points.map((total, seat) => total + points[seat]!);
    if (config.oneDeal || Math.max(...state.points) >= GOAL) return outcomeOf(state.points);

    for (const tricks of won) move(tricks, tricks, deck);
    deal(deck, hands, draw);
    state.deals++;
    state.leader = null;
    state.heartsBroken = false;
  },

  // A higher score is always the better one, so a seat's score is its points made negative.
  scoreRange: ({ oneDeal }) => [oneDeal ? -26 : 1 - GOAL - 26, 0],
  earned: ({ points }) => points.map((total) => 0 - total),

  invariants: {
    'each deal gives out 26 points, or 78 when someone shoots the moon': ({ points }) =>
      points.reduce((sum, total) => sum + total) % 26 === 0,
  },
});

export type Hearts = TypesOf<typeof hearts>;

/** Ends the game. The seat with the fewest points wins, unless another has as few. */
export function outcomeOf(points: readonly number[]): { result: string; scores: number[] } {
  const winners = SEATS.filter((seat) => points[seat] === Math.min(...points));
  return { result: winners.length > 1 ? 'tie' : `seat ${winners[0]} wins`, scores: points.map((total) => 0 - total) };
}
