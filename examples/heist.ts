// Heist, for two to four thieves. Each starts with three cards, and after four rounds the richest hand wins.
// On your turn, either case a rival, to see their hand and draw a card, or rob them of all their loot of one kind.
// Anyone else may stop a robbery with a guard, and a guard may be stopped by another guard.
// Play it with `npx rollstep play examples/heist.ts --bot 1=careful --bot 2=careful`.
import type { Outcome, Policy, Text, TypesOf } from 'rollstep';
import { defineScript, type Script } from 'rollstep/script';
import * as z from 'zod';

const ROUNDS = 4;
const LOOT = ['coin', 'pearl', 'crown'] as const;
const WORTH = { coin: 1, pearl: 2, crown: 5, guard: 0 };
const COPIES = { coin: 10, pearl: 8, crown: 4, guard: 6 };

const card = z.enum([...LOOT, 'guard']);
type Card = z.infer<typeof card>;

const DECK = card.options.flatMap((kind) => Array<Card>(COPIES[kind]).fill(kind));
const robbery = z.strictObject({ type: z.literal('rob'), rival: z.int(), loot: z.enum(LOOT) });

const heist = defineScript({
  id: 'heist',
  version: 1,
  config: z.strictObject({ thieves: z.int().min(2).max(4).default(3) }),
  seats: ({ thieves }) => thieves,
  scoreRange: [0, 1],
  // `thieves` are the seats that have not resigned, and `guards` counts those played against the robbery under way.
  state: z.strictObject({ turn: z.int(), thieves: z.array(z.int()), robbery: robbery.nullable(), guards: z.int() }),
  action: z.discriminatedUnion('type', [
    robbery,
    z.strictObject({ type: z.literal('case'), rival: z.int() }),
    z.strictObject({ type: z.enum(['guard', 'pass', 'resign']) }),
  ]),
  card,
  zones: { deck: 'nobody', hands: { each: 'owner' }, discards: 'everyone' },

  setup({ zones, add, draw }) {
    add(DECK, zones.deck);
    for (const hand of zones.hands) draw(3, zones.deck, hand);
    return { turn: 0, thieves: [...zones.hands.keys()], robbery: null, guards: 0 };
  },

  // One run is one turn.
  *script(state, { ask, race, draw, move, show }) {
    const { deck, hands, discards, thieves } = state;
    const rivalsOf = (seat: number): number[] => thieves.filter((other) => other !== seat);

    function* takeTurn(seat: number): Script {
      const plans = rivalsOf(seat).flatMap((rival) => [
        { type: 'case', rival } as const,
        ...LOOT.map((loot) => ({ type: 'rob', rival, loot }) as const),
      ]);
      const plan = yield* ask(seat, plans, { open: true, label: 'case or rob a rival' });
      if (plan.type === 'case') {
        show(hands[plan.rival]!, { to: [seat] });
        draw(1, deck, hands[seat]!);
        return;
      }
      state.robbery = plan;
      const isFoiled = yield* isStopped(seat);
      const haul = hands[plan.rival]!.filter((card) => card === plan.loot);
      if (!isFoiled) move(haul, hands[plan.rival]!, hands[seat]!, { open: true });
      [state.robbery, state.guards] = [null, 0];
    }

    // What a seat has just played is stopped if a rival plays a guard, unless that guard is stopped in its turn.
    function* isStopped(seat: number): Script<boolean> {
      const guard = yield* race(rivalsOf(seat), mayGuard);
      return guard !== null && !(yield* isStopped(guard.seat));
    }

    // A seat with no guard is asked too, so that being asked tells the others nothing.
    function* mayGuard(seat: number): Script<true | null> {
      const answers = hands[seat]!.includes('guard') ? [PASS, GUARD] : [PASS];
      const { type } = yield* ask(seat, answers, { open: true, label: 'guard or pass' });
      if (type === 'pass') return null;
      move(['guard'], hands[seat]!, discards);
      state.guards++;
      return true;
    }

    const seat = state.turn % hands.length;
    if (thieves.includes(seat)) yield* takeTurn(seat);
    if (++state.turn < ROUNDS * hands.length) return;

    for (const hand of hands) show(hand);
    const most = Math.max(...hands.map(worthOf));
    const richest = thieves.filter((thief) => worthOf(hands[thief]!) === most);
    return winFor(richest, hands.length);
  },

  // A thief who resigns discards their hand. The turn begins again without them, but played guards stay spent.
  anytime: {
    actions: ({ thieves }, _config, seat) => (thieves.includes(seat) ? [{ type: 'resign' }] : []),
    apply(state, _resign, { seat, move }) {
      move(state.hands[seat]!, state.hands[seat]!, state.discards);
      state.thieves = state.thieves.filter((thief) => thief !== seat);
      [state.robbery, state.guards] = [null, 0];
      return state.thieves.length > 1 ? 'restart' : winFor(state.thieves, state.hands.length);
    },
  },
});

export default heist;

type Heist = TypesOf<typeof heist>;

const PASS = { type: 'pass' } as const;
const GUARD = { type: 'guard' } as const;

const worthOf = (cards: readonly (Card | null)[]): number =>
  cards.reduce((sum, card) => sum + WORTH[card ?? 'guard'], 0);

/** Ends the game. The winners share one point. */
function winFor(winners: readonly number[], seats: number): Outcome {
  const scores = Array.from({ length: seats }, (_, seat) => (winners.includes(seat) ? 1 / winners.length : 0));
  return { result: winners.length > 1 ? 'tie' : `seat ${winners[0]} wins`, scores };
}

export const text: Text<Heist> = {
  scene({ hands, robbery, guards }) {
    const lines = hands.map((hand, seat) => `Seat ${seat}: ${hand.map((card) => card ?? '?').join(' ')}`);
    if (robbery)
      lines.push(`Seat ${robbery.rival} is being robbed of every ${robbery.loot}. Guards so far: ${guards}.`);
    return lines.join('\n');
  },
  action(action) {
    if (action.type === 'rob') return `rob seat ${action.rival} of every ${action.loot}`;
    return action.type === 'case' ? `case seat ${action.rival}` : action.type;
  },
};

export const policies: Record<'careful', Policy<Heist>> = {
  /** Robs only loot that it knows of and that is worth 4 or more, and spends guards only on its own robberies and loot. */
  careful({ hands, turn, robbery, guards }, { actions, seat }) {
    const haulOf = (rival: number, loot: Card): number => worthOf(hands[rival]!.filter((card) => card === loot));
    if (robbery) {
      const loser = guards % 2 === 0 ? robbery.rival : turn % hands.length;
      return loser === seat && haulOf(robbery.rival, robbery.loot) > 1 && hands[seat]!.includes('guard') ? GUARD : PASS;
    }
    const appealOf = (plan: Heist['action']): number => {
      if (plan.type === 'rob') return haulOf(plan.rival, plan.loot);
      return plan.type === 'case' ? 3 + hands[plan.rival]!.filter((card) => card === null).length / 100 : 0;
    };
    return actions.reduce((best, plan) => (appealOf(plan) > appealOf(best) ? plan : best));
  },
};
