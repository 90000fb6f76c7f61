// Liar's Dice, one round, for two to four. Each seat sees only its own dice. In turn, raise the bid on how many of a
// face are on the whole table, or call the last bid a lie. Whoever is right about that bid wins.
import { defineGame, type Text, type TypesOf } from 'rollstep';
import type { Sampler } from 'rollstep/analysis';
import * as z from 'zod';

const hand = z.array(z.int().min(1).max(6));
const bid = { count: z.int().min(1), face: z.int().min(1).max(6) };
const rank = ({ count, face }: { count: number; face: number }): number => count * 6 + face;

const liarsDice = defineGame({
  id: 'liars-dice',
  version: 1,
  config: z.strictObject({ seats: z.int().min(2).max(4).default(2), dice: z.int().min(1).max(5).default(3) }),
  seats: (config) => config.seats,
  state: z.strictObject({
    hands: z.array(hand),
    bid: z.strictObject(bid).nullable(),
    seat: z.int(),
    winner: z.int().nullable(),
  }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('bid'), ...bid }),
    z.strictObject({ type: z.literal('call') }),
  ]),
  event: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('dealt'), seat: z.int(), hand }),
    z.strictObject({ type: z.literal('bid'), seat: z.int(), ...bid }),
    z.strictObject({ type: z.literal('called'), seat: z.int(), hands: z.array(hand), found: z.int() }),
  ]),

  setup({ config, dice, emit }) {
    const hands = Array.from({ length: config.seats }, () =>
      Array.from({ length: config.dice }, () => dice.int(1, 6, 'die')),
    );
    for (const [seat, dealt] of hands.entries()) emit({ type: 'dealt', seat, hand: dealt });
    return { hands, bid: null, seat: 0, winner: null };
  },

  actor: (state) => state.seat,

  actions({ bid: last }, { seats, dice }) {
    const bids = Array.from({ length: seats * dice * 6 }, (_, n) => ({
      type: 'bid' as const,
      count: 1 + Math.floor(n / 6),
      face: 1 + (n % 6),
    }));
    return last ? [{ type: 'call' }, ...bids.filter((raise) => rank(raise) > rank(last))] : bids;
  },

  apply(state, action, { config, emit, seat }) {
    if (action.type === 'bid') {
      state.bid = { count: action.count, face: action.face };
      state.seat = (seat + 1) % config.seats;
      return emit({ ...action, seat });
    }
    const found = state.hands.flat().filter((face) => face === state.bid!.face).length;
    state.winner = found < state.bid!.count ? seat : (seat + config.seats - 1) % config.seats;
    emit({ type: 'called', seat, hands: state.hands, found });
  },

  outcome: ({ hands, winner }) =>
    winner === null
      ? null
      : { result: `seat ${winner} wins`, scores: hands.map((_, seat) => (seat === winner ? 1 : 0)) },

  hidden: {
    view: ({ hands, ...open }, seat) => ({ ...open, hand: seat === null ? null : hands[seat]! }),
    viewEvent: (event, seat) => (event.type === 'dealt' && event.seat !== seat ? null : event),
  },

  invariants: {
    'no bid is for more dice than there are': (state, { seats, dice }) => (state.bid?.count ?? 0) <= seats * dice,
  },
});

export default liarsDice;

type LiarsDice = TypesOf<typeof liarsDice>;

export const text: Text<LiarsDice> = {
  scene: ({ hand: own, seat }) => `Seat ${seat}, your dice are ${own?.join(' ')}.`,
  action: (action) => (action.type === 'call' ? 'call' : `bid ${action.count} ${action.face}`),
  prompt: 'Bid a count and a face, such as "2 5", or type "call":',
  read(line) {
    if (/^\s*c(all)?\s*$/i.test(line)) return { kind: 'play', actions: [{ type: 'call' }] };
    const [, count, face] = /^\s*(\d+)\s+([1-6])\s*$/.exec(line) ?? [];
    if (!count) return { kind: 'mistake', message: 'That is neither a bid nor a call.' };
    return { kind: 'play', actions: [{ type: 'bid', count: Number(count), face: Number(face) }] };
  },
  event(event) {
    if (event.type === 'dealt') return `Seat ${event.seat} is dealt ${event.hand.join(' ')}.`;
    if (event.type === 'bid') return `Seat ${event.seat} bids ${event.count} of face ${event.face}.`;
    return `Seat ${event.seat} calls. The dice are ${event.hands.map((shown) => shown.join(' ')).join(' | ')}: ${event.found} of that face.`;
  },
};

/** What no other seat may learn before the call, for `rollstep check`. */
export const secrets = (state: LiarsDice['state'], seat: number): string[] =>
  state.winner === null ? [`hands.${seat}`] : [];

/** A state that fits what a seat sees, for tree search. */
export const sample: Sampler<LiarsDice> = ({ hand: own, ...open }, { config, dice, seat }) => ({
  ...open,
  hands: Array.from({ length: config.seats }, (_, other) =>
    own!.map((face) => (other === seat ? face : dice.int(1, 6))),
  ),
});
