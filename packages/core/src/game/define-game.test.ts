import { configureStore, createAction } from '@reduxjs/toolkit';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { createRng, defineGame, reducer } from '../index.js';

const rules = {
  id: 'bag',
  version: 1,
  config: z.strictObject({
    goal: z.int().min(1).default(3),
    gift: z
      .object({ uses: z.int().default(2), tags: z.array(z.string()).default(['a', 'b']) })
      .nullable()
      .prefault({}),
  }),
  state: z.strictObject({ count: z.int(), bag: z.record(z.string(), z.any()), still: z.array(z.int()) }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.enum(['add', 'cheat']) }),
    z.strictObject({ type: z.literal('put'), key: z.string(), value: z.any() }),
  ]),
  setup: () => ({ count: 0, bag: {}, still: [1] }),
  apply(state, action, { dice, emit }) {
    if (action.type === 'put') state.bag[action.key] = action.value;
    emit({ type: 'before', bag: state.bag, count: state.count });
    state.count += dice.int(1, 1);
    state.bag.later = true;
  },
  actions: () => [{ type: 'add' }, { value: { n: [1] }, key: 'k', type: 'put' }],
  outcome: (state, config) => (state.count >= config.goal ? { result: 'done', scores: [1] } : null),
};
const game = defineGame(rules);
const { state, rng } = game.init(createRng(1));
const over = { ...state, count: 3 };

describe('step', () => {
  it('gives a frozen result that shares what did not change', () => {
    const { step } = game;
    const next = step(state, { type: 'add' }, rng);
    expect(next.state).toEqual({ count: 1, bag: { later: true }, still: [1] });
    expect(next.state.still).toBe(state.still);
    for (const part of [next, next.state, next.state.bag, next.rng, next.events, next.events[0].bag]) {
      expect(Object.isFrozen(part)).toBe(true);
    }
  });

  it('keeps an event as it was when emitted, though it holds part of the draft', () => {
    expect(game.step(state, { type: 'add' }, rng).events).toEqual([{ type: 'before', bag: {}, count: 0 }]);
  });

  it("matches a listed action in any key order, and does not freeze the caller's", () => {
    const action = { type: 'put', key: 'k', value: { n: [1] } };
    expect(game.step(state, action, rng).state.bag.k).toEqual({ n: [1] });
    expect([action, action.value, action.value.n].some(Object.isFrozen)).toBe(false);
  });

  it.each([
    [over, { type: 'fly' }, 'invalid-action', /action\.type.*"fly"/],
    [over, { type: 'cheat' }, 'game-over', /done/],
    [state, { type: 'cheat' }, 'illegal-action', /cheat.*add/],
    [state, { type: 'add', extra: 1 }, 'invalid-action', /extra/],
  ])('refuses invalid, then game over, then illegal: %#', (from, action, expected, message) => {
    const refused = game.step(from, action, rng);
    expect(refused).toEqual({ ok: false, state: from, rng, events: [], error: code(expected, message) });
    expect(refused.state).toBe(from);
    expect(refused.rng).toBe(rng);
  });

  it('refuses any value at all without throwing', () => {
    const cycle = { type: 'add' };
    cycle.self = cycle;
    const revoked = Proxy.revocable({}, {});
    revoked.revoke();
    const hostile = [
      cycle,
      revoked.proxy,
      {
        get type() {
          throw new Error('no');
        },
      },
      { type: Symbol('add') },
      { type: 1n },
      Object.create({ type: 'add' }),
      Array(2 ** 30),
      JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`),
    ];
    const anything = fc.sample(
      fc.anything({ withBigInt: true, withDate: true, withMap: true, withNullPrototype: true }),
      { seed: 1, numRuns: 500 },
    );
    for (const action of [...hostile, ...anything])
      expect(game.step(state, action, rng).error.code).toBe('invalid-action');
  });

  it('keeps "__proto__" in an action away from the rules', () => {
    const lenient = defineGame({ ...rules, refuse: () => undefined });
    const asValue = { type: 'put', key: '__proto__', value: { polluted: true } };
    const asKey = { type: 'put', key: 'k', value: JSON.parse('{"__proto__":{"polluted":true}}') };
    for (const action of [asValue, asKey])
      expect(lenient.step(state, action, rng).error).toEqual(code('invalid-action', /__proto__/));
  });

  it('lets refuse decide what is legal', () => {
    const strict = defineGame({ ...rules, refuse: (_, action) => (action.type === 'add' ? 'Not today.' : undefined) });
    expect(strict.step(state, { type: 'add' }, rng).error).toEqual({ code: 'illegal-action', message: 'Not today.' });
    expect(strict.step(state, { type: 'cheat' }, rng).ok).toBe(true);
  });

  it('lists no actions once the game is over', () => expect(game.actions(over)).toEqual([]));

  it('says so when it is given no state, or no Rng', () => {
    const add = { type: 'add' };
    expect(() => game.step({ state, rng }, add, rng)).toThrow(code('invalid-argument', /takes a state.*state\.count/));
    expect(() => game.step(state, add)).toThrow(code('invalid-rng', /got undefined\. Make one/));
  });

  it("lets a rule's own error through", () => {
    const faulty = defineGame({ ...rules, apply: (draft) => void draft.bag.none.more });
    expect(() => faulty.step(state, { type: 'add' }, rng)).toThrow(TypeError);
  });

  it('throws on a damaged Rng', () => {
    expect(() => game.step(state, { type: 'add' }, { ...rng, a: null })).toThrow(code('invalid-rng'));
  });

  it.each([
    [{ apply: (draft) => draft }, /return nothing/],
    [{ outcome: () => ({ result: 'x', scores: [2] }) }, /from 0 to 1; got \[2\]/],
    [{ outcome: () => ({ result: 'x', scores: [1, 0] }) }, /each of 1 seat/],
    [{ outcome: () => undefined }, /null or/],
    [{ actor: () => 1 }, /actor/],
    [{ refuse: () => false }, /refuse/],
  ])('throws on a broken rule: %#', (change, message) => {
    expect(() => defineGame({ ...rules, ...change }).step(state, { type: 'add' }, rng)).toThrow(
      code('broken-rule', message),
    );
  });
});

describe('configure', () => {
  it("merges objects, replaces arrays and null, and leaves the caller's object alone", () => {
    const overrides = { gift: { tags: ['c'] } };
    const changed = game.configure({ gift: { uses: 9 } }).configure(overrides);
    expect(changed.config).toEqual({ goal: 3, gift: { uses: 9, tags: ['c'] } });
    expect(Object.isFrozen(changed.config.gift.tags)).toBe(true);
    expect(Object.isFrozen(overrides.gift.tags)).toBe(false);
    expect(changed.configure({ gift: null }).config.gift).toBe(null);
    expect(game.config.gift).toEqual({ uses: 2, tags: ['a', 'b'] });
  });

  it.each([
    [{ goal: 0 }, /config\.goal.*>=1.*got 0/],
    [{ gaol: 5 }, /gaol/],
    [{ gift: { usse: 1 } }, /config\.gift\.usse is not a setting/],
    [{ goal: NaN }, /config\.goal is NaN/],
    [JSON.parse('{"__proto__":{"goal":1}}'), /__proto__/],
    [null, /expected an object/],
  ])('throws on %j', (overrides, message) => {
    expect(() => game.configure(overrides)).toThrow(code('invalid-config', message));
  });
});

describe('defineGame', () => {
  it('asks for a default for each setting, and lists the settings beside a misspelt one', () => {
    expect(() => defineGame({ ...rules, config: z.object({ goal: z.int() }) })).toThrow(/config\.goal.*a default/);
    expect(() => game.configure({ gaol: 1 })).toThrow(/"gaol"; expected "goal" or "gift"\.$/);
  });

  it.each([
    [{ apply: undefined }, /apply must be a function/],
    [{ state: {} }, /state must be a zod schema/],
    [{ hidden: { view: () => 1 } }, /both functions/],
    [{ view: () => 1 }, /"view" is not a field/],
  ])('throws on a bad field: %#', (change, message) => {
    expect(() => defineGame({ ...rules, ...change })).toThrow(code('invalid-game', message));
  });

  it('gives each seat its own view and events', () => {
    const secret = defineGame({
      ...rules,
      seats: (config) => config.goal,
      hidden: {
        view: (whole, seat) => ({ count: seat === 1 ? whole.count : null }),
        viewEvent: (event, seat) => (seat === 1 ? event : null),
      },
    });
    expect(secret.seats).toBe(3);
    expect([1, 2, null].map((seat) => secret.view(state, seat).count)).toEqual([0, null, null]);
    expect([1, null].map((seat) => secret.viewEvents(['psst'], seat))).toEqual([['psst'], []]);
    expect(() => secret.view(state, 3)).toThrow(code('invalid-argument'));
    expect(game.view(state, null)).toBe(state);
  });

  it('parses states and actions from outside', () => {
    expect(game.parseState(JSON.parse(JSON.stringify(state)))).toEqual({ ok: true, value: state });
    expect(game.parseState({ ...state, count: '1' }).error).toEqual(code('invalid-state', /state\.count.*"1"/));
    expect(game.parseAction({ type: 'cheat' })).toEqual({ ok: true, value: { type: 'cheat' } });
  });
});

describe('reducer', () => {
  it('runs in a Redux Toolkit store, and ignores what is not for it', () => {
    const reduce = reducer(game, rng);
    const store = configureStore({ reducer: { game: reduce } });
    store.dispatch({ type: 'menu/opened' });
    expect(store.getState().game).toBe(reduce.initial);
    store.dispatch(createAction('add')());
    expect(store.getState().game).toMatchObject({ state: { count: 1 }, error: null });
    store.dispatch({ type: 'cheat' });
    expect(store.getState().game).toMatchObject({ state: { count: 1 }, events: [], error: { code: 'illegal-action' } });
  });
});
