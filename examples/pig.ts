// Pig, for two. Roll as often as you dare: 2 to 6 add to the turn's total, and a 1 loses it. Holding banks the total.
// The first to reach the goal wins. Play it with `npx rollstep play examples/pig.ts`.
import { defineGame, type Policy, type Text, type TypesOf } from 'rollstep';
import * as z from 'zod';

const pig = defineGame({
  id: 'pig',
  version: 1,
  seats: 2,
  config: z.strictObject({ goal: z.int().min(1).default(100) }),
  state: z.strictObject({ banked: z.array(z.int()), turn: z.int(), seat: z.int() }),
  action: z.strictObject({ type: z.enum(['roll', 'hold']) }),
  event: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('rolled'), seat: z.int(), die: z.int() }),
    z.strictObject({ type: z.literal('held'), seat: z.int(), points: z.int() }),
  ]),

  setup: () => ({ banked: [0, 0], turn: 0, seat: 0 }),
  actor: (state) => state.seat,
  actions: (state) => (state.turn > 0 ? [{ type: 'roll' }, { type: 'hold' }] : [{ type: 'roll' }]),

  apply(state, action, { dice, emit, seat }) {
    if (action.type === 'roll') {
      const die = dice.int(1, 6, 'die');
      emit({ type: 'rolled', seat, die });
      if (die > 1) {
        state.turn += die;
        return;
      }
    } else {
      state.banked[seat]! += state.turn;
      emit({ type: 'held', seat, points: state.turn });
    }
    state.turn = 0;
    state.seat = 1 - seat;
  },

  outcome({ banked, turn, seat }, { goal }) {
    if (banked[seat]! + turn < goal) return null;
    return seat === 0 ? { result: 'seat 0 wins', scores: [1, 0] } : { result: 'seat 1 wins', scores: [0, 1] };
  },

  invariants: {
    'nobody banks the goal, since reaching it wins first': ({ banked }, { goal }) =>
      banked.every((points) => points < goal),
    "a turn's total is never 1": ({ turn }) => turn !== 1,
  },
});

export default pig;

type Pig = TypesOf<typeof pig>;

export const text: Text<Pig> = {
  scene: ({ banked, turn, seat }, { goal }) =>
    `Banked: ${banked.join(' and ')}, of ${goal}. Seat ${seat} has ${turn} at stake.`,
  action: (action) => action.type,
  event: (event) =>
    event.type === 'held'
      ? `Seat ${event.seat} banks ${event.points}.`
      : `Seat ${event.seat} rolls ${event.die}${event.die === 1 ? ', and loses the turn' : ''}.`,
};

export const policies: Record<'hold-at-20', Policy<Pig>> = {
  'hold-at-20': ({ turn }) => ({ type: turn < 20 ? 'roll' : 'hold' }),
};
