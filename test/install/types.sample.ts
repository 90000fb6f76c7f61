// Compiled against the installed package. Each expected error must occur, or the compiler complains of that.
import { configureStore, createSlice } from '@reduxjs/toolkit';
import { useReducer } from 'react';
import { createRng, type Definition, defineGame, type Policy, reducer, type StepError, type TypesOf } from 'rollstep';
import { evaluate, randomPolicy, simulate, solve, sweep, transitions, treeSearch } from 'rollstep/analysis';
import { type Dragon, dragon, policies } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { dungeon } from 'rollstep/dungeon';
import { play, replay, startMatch, verify, viewTimeline } from 'rollstep/replay';
import { checkGame, playthroughs, scriptedStep } from 'rollstep/testing';
import * as z from 'zod';

const cards = defineGame({
  id: 'cards',
  version: 1,
  seats: (config) => config.seats,
  config: z.strictObject({ seats: z.int().default(2), deck: z.array(z.int()).default([1, 2]) }),
  state: z.strictObject({
    phase: z.enum(['deal', 'play']),
    hands: z.array(z.array(z.int())),
    pair: z.tuple([z.int(), z.int()]),
    note: z.json(),
  }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('roll') }),
    z.strictObject({ type: z.literal('lay'), cards: z.array(z.int()) }),
  ]),
  event: z.strictObject({ type: z.enum(['rolled', 'muffled']) }),
  setup: ({ config, dice }) => ({ phase: 'deal', hands: [[], dice.shuffle(config.deck)], pair: [0, 0], note: null }),
  apply(state, action, { emit }) {
    if (action.type === 'roll') return emit({ type: 'rolled' });
    state.hands.push(action.cards);
    // @ts-expect-error: a misspelt event
    emit({ type: 'roled' });
  },
  actions: () => [{ type: 'roll' }, { type: 'lay', cards: [1] }],
  outcome: (state) =>
    state.phase === 'deal'
      ? null
      : state.pair[0]
        ? { result: 'won', scores: [1, 0] }
        : { result: 'lost', scores: [0, 1] },
  key: (state) => [state.phase, state.hands],
  hidden: {
    view: (state, seat) => ({ hand: seat === null ? null : state.hands[seat] }),
    viewEvent: (event, seat) => (seat ? event : { type: 'muffled' }),
  },
});

const bare = {
  id: 'bare',
  version: 1,
  state: z.object({ n: z.int() }),
  action: z.object({ type: z.literal('go') }),
  outcome: () => null,
};
defineGame({ ...bare, setup: () => ({ n: 0 }), apply: (state) => void state.n++, actions: () => [{ type: 'go' }] });
// @ts-expect-error: a misspelt action in the list
defineGame({ ...bare, setup: () => ({ n: 0 }), apply() {}, actions: () => [{ type: 'og' }] });
// @ts-expect-error: a start that does not fit the schema
defineGame({ ...bare, setup: () => ({ n: '0' }), apply() {}, actions: () => [{ type: 'go' }] });
// @ts-expect-error: apply returns a value
defineGame({ ...bare, setup: () => ({ n: 0 }), apply: (state) => state, actions: () => [{ type: 'go' }] });

const bidding = {
  ...bare,
  action: z.object({ type: z.literal('bid'), n: z.int() }),
  setup: () => ({ n: 0 }),
  apply() {},
};
const v1 = defineGame({ ...bidding, actions: () => [1, 2].map((n) => ({ type: 'bid', n })) });
const v2 = defineGame({
  ...bidding,
  version: 2,
  state: z.object({ count: z.int() }),
  setup: () => ({ count: 0 }),
  actions: () => Array.from({ length: 3 }, (_, n) => ({ type: 'bid', n })),
});
// @ts-expect-error: a misspelt action in a mapped list
defineGame({ ...bidding, actions: () => [1, 2].map((n) => ({ type: 'bdi', n })) });

const { state, rng } = cards.init(createRng(1));
const next = cards.step(state, { type: 'lay', cards: [1] }, rng);
export const code: 'invalid-action' | 'illegal-action' | 'game-over' | undefined = next.ok
  ? undefined
  : next.error.code;
export const result: 'won' | 'lost' | undefined = cards.outcome(next.state)?.result;
export const hand: number[] | null | undefined = cards.view(state, 0).hand;
export const first: Policy<TypesOf<typeof cards>> = (view) => ({ type: 'lay', cards: view.hand ?? [] });
// @ts-expect-error: a misspelt action
cards.step(state, { type: 'rol' }, rng);
// @ts-expect-error: a misspelt result
export const typo = cards.outcome(state)?.result === 'wno';
// @ts-expect-error: a view is not the state
export const peek = cards.view(state, 0).hands;
// @ts-expect-error: a misspelt setting
dungeon.configure({ boss: { stratgy: 'random' } });
dungeon.configure({ boss: null, map: [[0, 1]], player: { start: { row: 1 } } });

const start = dragon.init(rng).state;
export const odds: number = evaluate(dragon, () => ({ type: 'attack' })).results.won.lower;
evaluate(dragon, (view) => ({ type: view.player.health < 6 ? 'heal' : 'attack' }), { from: start });
evaluate(cards, [first, randomPolicy]);
evaluate(cards, [() => ({ type: 'roll' }), (_, { actions, dice }) => dice.pick(actions)]);
// @ts-expect-error: a policy's misspelt action
evaluate(dragon, () => ({ type: 'atack' }));
// @ts-expect-error: a misspelt result
export const misspelt = evaluate(dragon, policies.attack).results.wno;
simulate(dragon, { policy: () => ({ type: 'attack' }), games: 1, rng, measures: { left: (end) => end.player.health } });
simulate(duel, { policy: treeSearch(duel, { rollout: solve(duel).policy }), games: 1, rng });
export const points = sweep(dragon, { policy: randomPolicy, rng, vary: { 'dragon.health': [1] } });
export const health: number | undefined = transitions(dragon, start, { type: 'heal' })[0]?.state.player.health;
checkGame(dragon, { policy: () => ({ type: 'heal' }), invariants: { alive: (at) => at.player.health > 0 } });
playthroughs(dragon).map(({ steps }) => steps.map(({ action, draws }) => scriptedStep(dragon, start, action, draws)));

export const played: Dragon['state'] = play(startMatch(dragon, rng), { type: 'heal' }).match.state;
export const replayed: Dragon['state'] | undefined = replay([dragon, dragon], '').match?.state;
const verified = verify(dragon, '', { rng });
export const verdict: 'won' | 'lost' | undefined = verified.ok ? verified.outcome.result : undefined;
export const named = replay<Dragon>(dragon, '');
export const either: { n: number } | { count: number } | undefined = replay([v2, v1], '').match?.state;
export const eitherVerified: boolean = verify([v2, v1], '', { rng }).ok;
// @ts-expect-error: the match may be of the older version
export const newer: { count: number } | undefined = replay([v2, v1], '').match?.state;

const reduce = reducer(dragon, rng);
const menu = createSlice({ name: 'menu', initialState: false, reducers: { toggle: (open) => !open } });
const store = configureStore({ reducer: { game: reduce, menu: menu.reducer } });
store.dispatch(menu.actions.toggle());
export const stored: number = store.getState().game.state.dragon.health;
configureStore({ reducer: reduce }).dispatch({ type: 'heal' });

export function useDragon(): number {
  const [snapshot, dispatch] = useReducer(reduce, reduce.initial);
  dispatch({ type: 'attack' });
  // @ts-expect-error: a misspelt action
  dispatch({ type: 'atack' });
  return snapshot.state.player.health;
}

const sealed = {
  id: 'sealed',
  version: 2,
  seats: 2,
  state: z.object({ bids: z.array(z.int()) }),
  action: z.discriminatedUnion('type', [
    z.object({ type: z.literal('bid'), n: z.int() }),
    z.object({ type: z.literal('resign') }),
  ]),
  event: z.object({ type: z.literal('sealed'), n: z.int() }),
  setup: () => ({ bids: [] }),
  apply() {},
  actions: () => [],
  outcome: () => null,
};
const auction = defineGame({
  ...sealed,
  actors: ({ bids }) => [0, 1].filter((seat) => bids[seat] === 0),
  actions: (_state, _config, seat) => [{ type: 'bid', n: seat satisfies number }],
  refuse: (_state, _action, _config, seat) => ((seat satisfies number) > 0 ? 'Wait.' : undefined),
  anytime: (_state, _config, seat) => (seat > 0 ? [{ type: 'resign' }] : []),
  migrate: { 1: (old: { state: { bid: number }; config: object }) => ({ ...old, state: { bids: [old.state.bid] } }) },
  hidden: {
    view: ({ bids }) => bids.length,
    viewEvent: (event, seat) => (seat === null ? null : { type: 'rumour', high: event.n > 5 }),
    viewAction: (action, { by }) => (action.type === 'bid' ? { type: 'bid', n: by } : null),
    undoable: (action, before) => action.type === 'bid' && before.bids.length === 0,
  },
});
// @ts-expect-error: a seat is a number, and not any
defineGame({ ...sealed, refuse: (_state, _action, _config, seat) => seat satisfies string });
// @ts-expect-error: the same in actions
defineGame({ ...sealed, actions: (_state, _config, seat) => ((seat satisfies string) ? [] : []) });
defineGame({ ...sealed, anytime: () => [{ type: 'resign' }] });
defineGame({ ...sealed, anytime: () => [1, 2].map((n) => ({ type: 'bid', n })) });
defineGame({ ...sealed, anytime: ({ bids }) => (bids[0] ? [{ type: 'bid', n: 1 }] : [{ type: 'resign' }]) });
// @ts-expect-error: a misspelt action out of turn
defineGame({ ...sealed, anytime: () => [{ type: 'resing' }] });
const open = { view: () => 0, viewEvent: () => null };
defineGame({ ...sealed, hidden: { ...open, viewAction: () => ({ type: 'resign' }) } });
// @ts-expect-error: what is seen of an action is an action
defineGame({ ...sealed, hidden: { ...open, viewAction: () => ({ type: 'hidden' }) } });
// @ts-expect-error: a migration that forgets the config
defineGame({ ...sealed, migrate: { 1: (old) => ({ state: old.state }) } });

export function withoutSeat(rules: Definition<number[], { type: 'go' }, never, null>): unknown[] {
  return [rules.actions([], null), rules.refuse?.([], { type: 'go' }, null)];
}

const bidless = auction.init(rng).state;
export const lists: (readonly { type: 'bid' | 'resign' }[])[] = [bidless].map(auction.actions);
export const rumour: boolean | undefined = auction.viewEvents([{ type: 'sealed', n: 1 }], 0)[0]?.high;
const [seen] = viewTimeline(startMatch(auction, rng), 0);
export const heard: 'rumour' | undefined = seen?.events[0]?.type;
// @ts-expect-error: a seat is not told the whole event
export const overheard = seen?.events[0]?.n;

export const codes: Record<StepError['code'], true> = {
  'invalid-action': true,
  'illegal-action': true,
  'game-over': true,
};
const seated = auction.step(bidless, { type: 'resign' }, rng, { seat: 1 });
export const waiting: boolean = !seated.ok && seated.error.code === 'not-your-turn';
// @ts-expect-error: only a step with a seat is refused so
export const unseated = !next.ok && next.error.code === 'not-your-turn';

// A context of one game is a context of any game, so one policy can serve them all.
const forAnyGame: import('rollstep').Policy = (_, { actions }) => actions[0];
export function narrowed<T extends import('rollstep').GameTypes>(): import('rollstep').Policy<T> {
  return (view, context) => forAnyGame(view, context);
}
