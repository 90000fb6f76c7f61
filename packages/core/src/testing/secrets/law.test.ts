import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import * as mini from 'zod/mini';
import * as z3 from 'zod/v3';
import { builder, kuhn, sealed, signs, swapper, tricks } from '../../../../../test/hidden-games.js';
import { failureOf, runPasted } from '../../../../../test/kit-failures.js';
import { variant } from '../../../../../test/variant.js';
import { defineGame } from '../../index.js';
import { checkGame, checkStep } from '../index.js';

const viewing =
  (extra) =>
  ({ hidden }) => ({
    hidden: { ...hidden, view: (state, seat) => [hidden.view(state, seat), extra(state, seat) ?? null] },
  });
const telling =
  (extra) =>
  ({ apply }) => ({
    apply(state, action, turn) {
      apply(state, action, turn);
      turn.emit({ tell: extra(state, action, turn.seat) ?? null });
    },
  });
const toAll = ({ hidden }) => ({ hidden: { ...hidden, viewEvent: (event) => event } });
const theirs = ({ cards, turn }) => cards[1 - (turn % 2)];

describe('the secrets law', () => {
  it.each([
    ['a sign in an event', signs, toAll, /events\[0\]\.sign/],
    ['a sign in a view', signs, viewing((state) => state.signs[0]), /view\[1\]/],
    ["the other's card in a view, beside a card that is not named", kuhn, viewing(theirs), /view\[1\]/],
    ['a card in a later event', kuhn, telling((state) => state.turn === 2 && state.cards[1]), /tell/],
    [
      'a list of actions',
      kuhn,
      () => ({ actions: (state) => (theirs(state) === 3 ? ['pass'] : ['pass', 'bet']) }),
      /actions\[1\]/,
    ],
    [
      'the refusal of an action that is never listed',
      kuhn,
      () => ({ refuse: (state, action) => (action === 'peek' ? `It is only a ${theirs(state)}.` : undefined) }),
      /refusal.*peek.*It is only a/,
    ],
    ['a draw that is told to all', builder, toAll, /events\[\d\]\.card/],
    ["the top of one's own deck", builder, viewing(({ players }, seat) => players[seat]?.deck.at(-1)), /deck/],
    ['a card laid face down, in an event', sealed, toAll, /events\[0\]\.card/],
    ['a swapped card', swapper, telling(({ deck }, { type }) => type === 'swap' && deck[0]), /tell/],
  ])('finds %s', (_, { game, secrets }, plant, named) => {
    const leaky = variant(game, plant);
    const failure = failureOf(leaky, { secrets });
    expect(failure.law).toBe("no seat sees another seat's secrets");
    expect(failure.message).toMatch(named);
    expect(() => runPasted(failure, leaky, { secrets })).toThrow(expect.objectContaining({ law: failure.law }));
    expect(() => runPasted(failure, game, { secrets })).not.toThrow();
  });

  it.each(Object.entries({ kuhn, builder, swapper, signs, sealed }))(
    'passes %s, with every secret checked',
    (_, { game, secrets }) => {
      expect(checkGame(game, { secrets, runs: 20 })).toMatchObject({ runs: 20, unchecked: [] });
    },
  );

  it('passes cards that are played face up into a hidden pile, which it cannot check', () => {
    expect(checkGame(tricks.game, { secrets: tricks.secrets, runs: 40 }).unchecked).toEqual(['piles.0', 'piles.1']);
  });

  it('lets an action that reveals tell its part, and not the views of games where it told the same', () => {
    const hinting = variant(
      signs.game,
      telling((_, sign) => sign === 'rock'),
    );
    const asking = variant(
      kuhn.game,
      telling((state) => state.cards[1] === 3),
    );
    const reveals = () => true;
    expect(checkGame(hinting, { secrets: signs.secrets, reveals, runs: 20 }).runs).toBe(20);
    expect(checkGame(asking, { secrets: kuhn.secrets, reveals, runs: 20 }).runs).toBe(20);
    const leaky = variant(
      asking,
      viewing((state) => state.turn > 0 && state.cards[1]),
    );
    expect(() => checkGame(leaky, { secrets: kuhn.secrets, reveals })).toThrow(/can tell: view/);
  });

  it('lists a secret as unchecked where a public part of the state copies it', () => {
    const copying = variant(kuhn.game, (rules) => ({
      ...viewing((state) => state.name)(rules),
      setup(turn) {
        const state = rules.setup(turn);
        return { ...state, name: `card ${state.cards[1]}` };
      },
    }));
    expect(checkGame(copying, { secrets: kuhn.secrets, runs: 40 }).unchecked).toContain('cards.1');
  });

  it('tries actions of every form in the schema for a refusal', () => {
    const action = z.union([
      z.enum(['pass', 'bet']),
      z.object({ guess: z.int().min(2).max(3), loud: z.boolean().optional() }),
    ]);
    const refuse = (state, { guess }) => guess && (guess === theirs(state) ? 'Too late.' : 'Wrong.');
    expect(() =>
      checkGame(
        variant(kuhn.game, () => ({ action, refuse })),
        { secrets: kuhn.secrets },
      ),
    ).toThrow(/Too late/);
  });
});

describe('reveals', () => {
  const secrets = (_state, seat) => [`cards.${seat}`];
  /** Seat 0 looks at seat 1's card, and the event reaches these viewers. */
  const peekSeenBy = (...viewers) =>
    defineGame({
      id: 'peek',
      version: 1,
      seats: 3,
      state: z.object({ cards: z.array(z.int()), looks: z.int() }),
      action: z.enum(['peek']),
      setup: ({ dice }) => ({ cards: [0, 1, 2].map(() => dice.pick([11, 12, 13, 14], 'card')), looks: 0 }),
      actions: () => ['peek'],
      apply(state, _action, { emit }) {
        state.looks++;
        emit({ card: state.cards[1] });
      },
      outcome: ({ looks }) => (looks < 2 ? null : { result: 'over', scores: [0, 0, 0] }),
      hidden: {
        view: ({ cards }, seat) => cards[seat] ?? null,
        viewEvent: (event, seat) => (viewers.includes(seat) ? event : null),
      },
    });
  const checked = (game, reveals) => failureOf(game, { secrets, reveals, runs: 20 });

  it('is advised in the form that names the seat, which then passes with nothing unchecked', () => {
    const { message } = checked(peekSeenBy(0), undefined);
    expect(message).toContain('return the seats that may learn it, such as [0]');
    expect(message).toMatch(/In the other game, the setup draws card: 1[1-4]\./);
    expect(checked(peekSeenBy(0), () => [0])).toMatchObject({ unchecked: [], warnings: [] });
    expect(checked(peekSeenBy(0, 2, null), () => [0, 2, null])).toMatchObject({ unchecked: [], warnings: [] });
  });

  it.each([
    ['seat 2', [0, 2], [0]],
    ['a spectator', [0, null], [0, 1, 2]],
    ['seat 0', [0], []],
  ])('still checks %s, whom it does not name', (who, viewers, named) => {
    const [game, reveals] = [peekSeenBy(...viewers), () => named];
    const failure = checked(game, reveals);
    expect(failure.message).toContain(`${who} can tell`);
    expect(() => runPasted(failure, game, { secrets, reveals })).toThrow(`${who} can tell`);
  });

  it('reports what true left unchecked', () => {
    expect(checked(peekSeenBy(0, 2), () => true)).toMatchObject({
      unchecked: ['cards.1'],
      warnings: [expect.stringMatching(/true for \["peek"\].*: seat 0, seat 2\./)],
    });
    expect(checked(peekSeenBy(), () => true)).toMatchObject({ unchecked: [], warnings: [] });
  });

  it('keeps a sealed choice from the seats that it does not name', () => {
    const open = variant(signs.game, toAll);
    expect(() => checkGame(open, { secrets: signs.secrets, reveals: () => [0, 1] })).toThrow(/a spectator can tell/);
  });

  it.each([[1], ['all'], [{ target: 1 }]])('takes %o for true, as any predicate may', (answer) => {
    expect(checked(peekSeenBy(), () => answer)).toEqual(checked(peekSeenBy(), () => true));
  });

  it.each([[[3]], [[-1]], [[0.5]], [['0']], [[undefined]], [new Set([0])], [Promise.resolve(true)]])(
    'may not return %o, even where nothing leaks',
    (answer) => {
      const reveals = () => answer;
      const refusal = { code: 'invalid-argument', message: expect.stringMatching(/^What reveals returns.*0 to 2/) };
      expect(checked(peekSeenBy(), reveals)).toMatchObject(refusal);
      const state = { cards: [11, 12, 13], looks: 0 };
      expect(() => checkStep(peekSeenBy(), state, 'peek', [], { reveals })).toThrow(expect.objectContaining(refusal));
    },
  );
});

describe('the actions that are tried for a refusal', () => {
  const tree = z.object({
    leaf: z.int().min(200),
    get next() {
      return tree.optional();
    },
  });
  const chain = () => z.object({ link: z.int().min(200), next: z.lazy(chain).optional() });
  const tagged = (zod) =>
    zod.discriminatedUnion('type', [
      zod.object({ type: zod.literal('bid'), by: zod.number().int().min(200).max(209).nullable().default(200) }),
      zod.object({ type: zod.enum(['wait']) }),
    ]);
  const inBothVersions = (zod) => [
    ['a high range', zod.number().int().min(200).max(209)],
    ['a range far below 0', zod.number().int().min(-5000).max(-4000)],
    ['open bounds', zod.number().int().gt(200).lt(203)],
    ['a fraction', zod.number().gt(0.1).lt(0.2)],
    ['a multiple', zod.number().min(210).multipleOf(50)],
    ['a refined number', zod.number().min(200).refine(Number.isInteger)],
    ['a transformed number', zod.number().min(200).transform(Math.round)],
    ['a long string', zod.string().min(4)],
    ['a long list', zod.array(zod.number().min(200)).min(3)],
    ['a tuple', zod.tuple([zod.boolean(), zod.number().min(200)])],
    ['a record', zod.record(zod.string(), zod.number().min(200))],
    ['a lazy schema', zod.lazy(() => zod.number().min(200))],
    ['a tagged union', tagged(zod)],
  ];

  it.each([
    ...inBothVersions(z),
    ...inBothVersions(z3).map(([name, schema]) => [`${name} of zod 3`, schema, z3]),
    ['a range of zod/mini', mini.int().check(mini.gte(200), mini.lte(209)), mini],
    ['a recursive schema', tree],
    ['a schema that is built anew at each level', chain()],
    ['an intersection', z.object({ a: z.int().min(200) }).and(z.object({ b: z.boolean() }))],
    ['parts with one id', z.tuple([z.int().min(200).meta({ id: 'bid' }), z.int().meta({ id: 'bid' })])],
    ['a part that is not JSON', z.object({ a: z.int().min(200), when: z.date().optional(), n: z.bigint().optional() })],
    [
      'a catch that reads its input',
      z.object({ a: z.int().min(200), b: z.int().catch(({ issues }) => issues.length) }),
    ],
  ])('cover %s', (_, bid, zod = z) => {
    const action = zod.union([zod.enum(['pass', 'bet']), zod.object({ bid })]);
    const refuse = (state, tried) => (tried.bid === undefined ? undefined : `It is only a ${theirs(state)}.`);
    const leaky = variant(kuhn.game, () => ({ action, refuse }));
    expect(() => checkGame(leaky, { secrets: kuhn.secrets, runs: 5 })).toThrow(/the refusal of \{"bid"/);
  });
});
