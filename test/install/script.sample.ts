// Compiled against the installed package, with declarations. Each expected error must occur, or the compiler complains.
import { createRng, type Policy, type Text, type TypesOf } from 'rollstep';
import { simulate } from 'rollstep/analysis';
import { startMatch, viewTimeline } from 'rollstep/replay';
import { defineScript, type Script, type ScriptContext, type Zone } from 'rollstep/script';
import * as z from 'zod';

/** The call `exactly<T>()(value, true)` compiles only if the value has the type `T`, which rules out `any` and `never`. */
declare function exactly<Expected>(): <Actual>(
  value: Actual,
  proof: 0 extends 1 & Actual ? false : [Actual, Expected] extends [Expected, Actual] ? true : false,
) => void;

const card = z.enum(['ace', 'king']);
type Card = z.infer<typeof card>;
const action = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('play'), card, note: z.string().optional() }),
  z.strictObject({ type: z.enum(['veto', 'pass', 'resign']) }),
]);
type Action = z.infer<typeof action>;

export function* isVetoed(context: ScriptContext<Action, Card>, by: number): Script<boolean> {
  const { type } = yield* context.ask(1 - by, [{ type: 'veto' }, { type: 'pass' }]);
  return type === 'veto' && !(yield* isVetoed(context, 1 - by));
}

export function discard({ move }: ScriptContext<Action, Card>, hand: Zone<Card>, pile: Zone<Card>): void {
  move(hand, hand, pile);
}

export function* forgetsTheStar({ ask }: ScriptContext<Action>): Script {
  // @ts-expect-error: a bare yield
  yield ask(0, [{ type: 'pass' }]);
}

export const cards = defineScript({
  id: 'cards',
  version: 1,
  seats: (config) => config.seats,
  config: z.strictObject({ seats: z.int().default(2) }),
  state: z.strictObject({ phase: z.enum(['early', 'late']), bids: z.array(z.int()) }),
  action,
  event: z.strictObject({ type: z.literal('vetoed'), by: z.int() }),
  card,
  zones: { deck: 'nobody', pile: 'everyone', hands: { each: 'owner' }, won: { each: 'everyone' } },
  setup({ zones, add, draw }) {
    add(['ace', 'king'], zones.deck);
    // @ts-expect-error: not a card
    add(['queen'], zones.deck);
    exactly<Card[]>()(draw(1, zones.deck, zones.hands[0]), true);
    return { phase: 'early', bids: [] };
  },
  *script(state, context) {
    const { ask, all, race, move, emit, config } = context;
    const { hands, pile } = state;
    exactly<number>()(config.seats, true);
    state.phase = 'late';
    state.bids.push(1);

    const answer = yield* ask(0, [{ type: 'veto' }, { type: 'pass' }]);
    exactly<'veto' | 'pass'>()(answer.type, true);
    const played = yield* ask(
      0,
      hands[0].map((held) => ({ type: 'play', card: held })),
    );
    exactly<string | undefined>()(played.note, true);
    exactly<'play'>()(played.type, true);
    exactly<Card>()(played.card, true);
    // @ts-expect-error: not an action
    yield* ask(0, [{ type: 'vetto' }]);

    // @ts-expect-error: a zone is read-only
    pile.push('ace');
    // @ts-expect-error: a zone cannot be replaced
    state.pile = hands[0];
    const aces = pile.filter((held) => held === 'ace');
    move(aces, pile, hands[0]);
    // @ts-expect-error: a filtered copy is not a zone
    move(aces, aces, hands[0]);
    // @ts-expect-error: each seat has a zone, and their list is not one
    move(aces, pile, hands);

    const types = yield* all([0, 1], function* (seat) {
      return (yield* ask(seat, [{ type: 'veto' }, { type: 'pass' }])).type;
    });
    exactly<('veto' | 'pass')[]>()(types, true);
    const first = yield* race([0, 1], function* (seat) {
      const { type } = yield* ask(seat, [{ type: 'veto' }, { type: 'pass' }]);
      if (type === 'veto') return hands[seat][0];
    });
    exactly<{ seat: number; value: Card } | null>()(first, true);

    discard(context, hands[0], pile);
    emit({ type: 'vetoed', by: 0 }, { to: [1] });
    // @ts-expect-error: a misspelt event
    emit({ type: 'vetod', by: 0 });
    if (yield* isVetoed(context, 0)) return { result: 'vetoed', scores: [0, 1] };
    if (pile.length > 1) return { result: 'played', scores: [1, 0] };
  },
  anytime: {
    actions: () => [{ type: 'resign' }],
    apply: (_state, _action, { seat }) => (seat > 1 ? 'restart' : { result: 'resigned', scores: [seat, 1 - seat] }),
  },
  invariants: { 'there are two cards at most': ({ deck }) => deck.length <= 2 },
});

export type Cards = TypesOf<typeof cards>;
export const { state } = cards.init(createRng(1));
export const view = cards.view(state, 0);
export const [seen] = viewTimeline(startMatch(cards, createRng(1)), 0);

exactly<'vetoed' | 'played' | 'resigned'>()(cards.outcome(state)!.result, true);
exactly<Card>()(state.hands[0][0], true);
exactly<Card | null>()(view.hands[0][0], true);
exactly<Card | null>()(view.deck[0], true);
exactly<Card>()(view.pile[0], true);
exactly<Card>()(view.won[0][0], true);
exactly<string | null>()(view.script.asking[0].label, true);
// A seat gets an event that was told to it without the wrapping.
exactly<'vetoed' | 'moved' | 'shown'>()(seen.events[0].type, true);

startMatch(cards, createRng(1), {
  from: { phase: 'late', bids: [], deck: [], pile: ['ace'], hands: [['king'], []], won: [[], []] },
});
// @ts-expect-error: the zones are missing
startMatch(cards, createRng(1), { from: { phase: 'late', bids: [] } });

export const text: Text<Cards> = {
  scene: ({ hands }) => hands[0].map((held) => held?.toUpperCase() ?? '?').join(' '),
  // @ts-expect-error: a hidden card may be null
  status: ({ deck }) => deck[0].toUpperCase(),
  action: (played) => (played.type === 'play' ? played.card : played.type),
  event: (event) => (event.type === 'moved' ? event.to : event.type === 'vetoed' ? `${event.by}` : ''),
};
export const bot: Policy<Cards> = ({ phase }, { actions }) => (phase === 'late' ? { type: 'pass' } : actions[0]);
simulate(cards, { policy: bot, games: 1, rng: createRng(1) });

// A game needs no zones, and `hidden.view` gives the view its type.
export const auction = defineScript({
  id: 'auction',
  version: 1,
  seats: 2,
  state: z.strictObject({ budgets: z.array(z.int()) }),
  action: z.int(),
  setup: () => ({ budgets: [3, 3] }),
  *script({ budgets }, { all, ask }) {
    const bids = yield* all([0, 1], (seat) => ask(seat, [0, budgets[seat]]));
    exactly<number[]>()(bids, true);
    return { result: 'sold', scores: bids };
  },
  hidden: { view: ({ budgets }, seat) => ({ budget: seat === null ? null : budgets[seat] }) },
});
const bidder = auction.view(auction.init(createRng(1)).state, 0);
exactly<number | null>()(bidder.budget, true);
exactly<number>()(bidder.script.asking[0].seat, true);
// @ts-expect-error: the view leaves it out
void bidder.budgets;
exactly<'sold'>()(auction.outcome(auction.init(createRng(1)).state)!.result, true);

// With no `card`, a card may be anything.
export const untyped = defineScript({
  id: 'untyped',
  version: 1,
  state: z.strictObject({}),
  action: z.enum(['stop', 'go']),
  zones: { deck: 'nobody', hand: 'everyone' },
  setup({ zones, add }) {
    add([1, 'joker', { rank: 2 }], zones.deck);
    return {};
  },
  *script({ deck, hand }, { ask, draw }) {
    exactly<'go'>()(yield* ask(0, ['go']), true);
    exactly<unknown[]>()(draw(1, deck, hand), true);
    if (deck.length === 0) return { result: 'done', scores: [0] };
  },
});

defineScript({
  id: 'bare',
  version: 1,
  state: z.strictObject({}),
  action: z.int(),
  setup: () => ({}),
  // @ts-expect-error: a bare yield
  *script(_state, { ask }) {
    yield ask(0, [1]);
  },
});
