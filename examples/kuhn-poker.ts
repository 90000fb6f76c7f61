// Kuhn poker, the smallest game with a bluff. Two seats ante 1 and get one card each, from a jack, a queen and a king.
// In turn they may check, or bet 1 more; a bet is called or folded to. If nobody folds, the higher card takes the pot.
// Solve it with `npx rollstep solve examples/kuhn-poker.ts`.
import { defineGame, type Policy, type Text, type TypesOf } from 'rollstep';
import * as z from 'zod';

const CARDS = ['jack', 'queen', 'king'] as const;
const card = z.enum(CARDS);
const OPENINGS = ['check', 'bet'] as const;
const ANSWERS = ['call', 'fold'] as const;
const move = z.enum([...OPENINGS, ...ANSWERS]);

const kuhnPoker = defineGame({
  id: 'kuhn-poker',
  version: 1,
  seats: 2,
  scoreRange: [-2, 2],
  state: z.strictObject({ cards: z.array(card), moves: z.array(move) }),
  action: z.strictObject({ type: move }),
  event: z.strictObject({ type: z.literal('shown'), cards: z.array(card) }),

  setup({ dice }) {
    const pile = [...CARDS];
    return { cards: [dice.take(pile, 'first card'), dice.take(pile, 'second card')], moves: [] };
  },

  actor: ({ moves }) => moves.length % 2,
  actions: ({ moves }) => (moves.includes('bet') ? ANSWERS : OPENINGS).map((type) => ({ type })),

  apply({ cards, moves }, { type }, { emit }) {
    moves.push(type);
    if (isShowdown(moves)) emit({ type: 'shown', cards });
  },

  outcome({ cards, moves }) {
    if (moves.at(-1) === 'fold') return won(moves.length % 2, 1);
    if (!isShowdown(moves)) return null;
    return won(CARDS.indexOf(cards[0]!) > CARDS.indexOf(cards[1]!) ? 0 : 1, moves.includes('call') ? 2 : 1);
  },

  hidden: {
    view: ({ cards, moves }, seat) => ({ card: seat === null ? null : cards[seat]!, moves }),
    viewEvent: (event) => event,
    viewAction: (action) => action,
  },

  invariants: { 'the two cards differ': ({ cards }) => cards[0] !== cards[1] },
});

function isShowdown(moves: readonly string[]): boolean {
  return moves.at(-1) === 'call' || moves[1] === 'check';
}

function won(seat: number, chips: number): { result: string; scores: number[] } {
  return { result: `seat ${seat} wins`, scores: seat === 0 ? [chips, -chips] : [-chips, chips] };
}

export default kuhnPoker;

type KuhnPoker = TypesOf<typeof kuhnPoker>;

export const secrets = ({ moves }: KuhnPoker['state'], seat: number): string[] =>
  isShowdown(moves) ? [] : [`cards.${seat}`];

export const text: Text<KuhnPoker> = {
  scene: ({ card, moves }) => `You hold the ${card}.${moves.length > 0 ? ` So far: ${moves.join(', ')}.` : ''}`,
  action: (action) => action.type,
  event: ({ cards }) => `Seat 0 shows the ${cards[0]}, and seat 1 the ${cards[1]}.`,
};

export const policies: Record<'honest', Policy<KuhnPoker>> = {
  /** Puts chips in with the king, and never without it. */
  honest({ card, moves }) {
    if (moves.includes('bet')) return { type: card === 'king' ? 'call' : 'fold' };
    return { type: card === 'king' ? 'bet' : 'check' };
  },
};
