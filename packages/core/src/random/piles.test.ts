import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { createRng, defineGame, roll } from '../index.js';
import { equal } from '../json/compare.js';
import { scriptedStep } from '../testing/index.js';
import { createBranches } from './branches.js';
import { recording, rollingWith } from './call.js';
import { createDice, rollingDice } from './dice.js';
import { addFractions, toNumber } from './fraction.js';
import { openRng } from './rng.js';

const APART = [3, 10, 3, 'ace', 10, { suit: 'x', rank: 1 }, 3, { rank: 1, suit: 'x' }, '{"rank":1,"suit":"x"}', 2];
const range = (length) => Array.from({ length }, (_, index) => index);
const from = (items, draw) => (dice) => {
  const pile = [...items];
  return [draw(dice, pile), pile];
};

function branchesOf(use) {
  const branches = createBranches();
  const found = new Map();
  branches.forEach(() => {
    const result = use(branches.dice);
    found.set(String(branches.draws()), { result, chance: branches.probability(), fraction: branches.fraction() });
  });
  return found;
}

// The last column is the 99.9th percentile of chi-square, with one degree of freedom fewer than there are branches.
describe.each([
  ['pool(3, 4)', (dice) => dice.pool(3, 4), 20, 43.82],
  ['pool(5, 2)', (dice) => dice.pool(5, 2), 6, 20.52],
  ['take', from(APART, (dice, pile) => dice.take(pile)), 6, 20.52],
  ['deal of 2', from(APART, (dice, pile) => dice.deal(pile, 2)), 18, 40.79],
  ['deal of 8', from(APART, (dice, pile) => dice.deal(pile, 8)), 18, 40.79],
])('%s', (_, use, count, limit) => {
  const branches = branchesOf(use);

  it('has a branch for each multiset, and chances that sum to exactly 1', () => {
    expect(branches.size).toBe(count);
    expect([...branches.values()].map(({ fraction }) => fraction).reduce(addFractions)).toEqual([1n, 1n]);
    for (const { chance, fraction } of branches.values()) expect(chance).toBe(toNumber(fraction));
  });

  it('rolls each branch as often as its chance says, and leaves the same pile', () => {
    const rolls = 5000;
    const source = rollingWith(openRng(createRng(13)));
    const [seen, strays] = [new Map(), []];
    for (let n = 0; n < rolls; n++) {
      const draws = [];
      const result = use(createDice(recording(source, draws)));
      const key = String(draws[0].value);
      if (!equal(result, branches.get(key).result)) strays.push(result);
      seen.set(key, (seen.get(key) ?? 0) + 1);
    }
    expect(strays).toEqual([]);
    const misses = [...branches].map(([key, { chance }]) => (seen.get(key) - rolls * chance) ** 2 / (rolls * chance));
    expect(misses.reduce((a, b) => a + b)).toBeLessThan(limit);
  });

  it('rolls the same in a simulation as in play', () => {
    for (const rng of range(50).map((seed) => createRng(seed)))
      expect(use(rollingDice(openRng(rng)))).toEqual(roll(rng, use)[0]);
  });
});

describe('streams', () => {
  const takeByHand = (dice, pile) => pile.splice(pile.indexOf(pile[dice.int(0, pile.length - 1)]), 1)[0];
  const cards = [10, 2, 10, 9, 2, 10, 1];
  it.each([
    [
      'pool',
      (dice) => dice.pool(4, 12),
      (dice) =>
        range(4)
          .map(() => dice.int(1, 12))
          .sort((a, b) => b - a),
    ],
    ['take', from(cards, (dice, pile) => dice.take(pile)), from(cards, takeByHand)],
    [
      'deal',
      from(cards, (dice, pile) => dice.deal(pile, 4)),
      from(cards, (dice, pile) =>
        range(4)
          .map(() => takeByHand(dice, pile))
          .sort((a, b) => a - b),
      ),
    ],
  ])('%s draws as the manual says', (_, call, byHand) => {
    for (const algorithm of ['xoroshiro', 'python'])
      for (const rng of range(40).map((seed) => createRng(seed, { algorithm })))
        expect(roll(rng, call)).toEqual(roll(rng, byHand));
  });

  // A seed's dice never change. If this fails, mend the code, not the numbers.
  it('are pinned', () => {
    const all = from(cards, (dice, pile) => [dice.pool(5, 6), dice.take(pile), dice.deal(pile, 3), dice.int(1, 1e6)]);
    expect(roll(createRng(1), all)[0]).toEqual([
      [[4, 4, 3, 2, 1], 2, [1, 10, 10], 915485],
      [9, 2, 10],
    ]);
  });
});

it('gives the published chances of Yahtzee and of a pair', () => {
  const rolls = branchesOf((dice) => dice.pool(5, 6));
  expect([rolls.size, rolls.get('6,6,6,6,6').chance, rolls.get('5,4,3,2,1').chance]).toEqual([
    252,
    1 / 7776,
    120 / 7776,
  ]);
  const hands = [
    ...branchesOf(
      from(
        range(52).map((card) => card % 13),
        (dice, pile) => dice.deal(pile, 5),
      ),
    ).values(),
  ];
  const pairs = hands.filter(({ result: [hand] }) => new Set(hand).size === 4).map(({ fraction }) => fraction);
  expect([hands.length, pairs.reduce(addFractions)]).toEqual([6175, [352n, 833n]]);
});

it.each([
  ['5 of 52 cards', from(range(52), (dice, pile) => dice.deal(pile, 5))],
  ['200 of 400 cards', from(range(400), (dice, pile) => dice.deal(pile, 200))],
  ['100d100', (dice) => dice.pool(100, 100)],
])('refuses to enumerate %s before the first branch', (_, use) => {
  const branches = createBranches();
  const run = () => expect.unreachable(use(branches.dice));
  expect(() => branches.forEach(run)).toThrow(code('too-many-branches'));
});

it('draws nothing for a count of 0', () => {
  const found = branchesOf((dice) => [dice.pool(0, 6), dice.deal([], 0)]);
  expect([...found.values()]).toEqual([{ result: [[], []], chance: 1, fraction: [1n, 1n] }]);
});

it.each([
  [(dice) => dice.take([], 'card'), /not empty.*"card"/],
  [(dice) => dice.take('abc'), /an array/],
  [(dice) => dice.take(Object.freeze([1])), /not frozen/],
  [(dice) => dice.deal(Object.freeze([1]), 1), /not frozen/],
  [(dice) => dice.deal([1, 2], 3), /size of the pile, which is 2/],
  [(dice) => dice.deal([1, 2], 0.5), /a count from 0/],
  [(dice) => dice.pool(-1, 6), /dice.pool takes/],
  [(dice) => dice.pool(2, 0), /dice.pool takes/],
])('%s throws', (use, message) => {
  expect(() => roll(createRng(0), use)).toThrow(code('invalid-draw', message));
  expect(() => use(rollingDice(openRng(createRng(0))))).toThrow(code('invalid-draw', message));
});

describe('in a step', () => {
  const kept = [];
  const game = defineGame({
    id: 'piles',
    version: 1,
    state: z.any(),
    action: z.literal('go'),
    setup: () => ({ pile: APART }),
    actions: () => ['go'],
    apply(state, _, { dice }) {
      kept[0] = state.card = dice.take(state.pile);
      state.hand = dice.deal(state.pile, 4);
      state.dice = dice.pool(2, 6).reverse();
    },
    outcome: () => null,
  });
  const play = (...draws) => scriptedStep(game, game.init(createRng(0)).state, 'go', draws).state;

  it('sorts a hand, and gives items that outlive the draft', () => {
    const script = [5, [1, 3, 6, 8], [6, 2]];
    const card = { suit: 'x', rank: 1 };
    expect(play(...script)).toEqual({ card, hand: [2, 10, 'ace', card], dice: [2, 6], pile: [3, 3, 10, 3, APART[8]] });
    expect([kept[0], script[2]]).toEqual([card, [6, 2]]);
  });

  it.each([
    ['a later copy of an item', 2, [0, 1, 2, 3], [6, 2]],
    ['a hand that skips the first copy', 9, [1, 2, 3, 4], [6, 2]],
    ['a hand out of order', 9, [1, 0, 2, 3], [6, 2]],
    ['an index past the pile', 9, [0, 1, 2, 9], [6, 2]],
    ['a pool that rises', 9, [0, 1, 2, 3], [2, 6]],
  ])('a script may not hold %s', (_, ...draws) => expect(() => play(...draws)).toThrow(code('script-mismatch')));
});

describe('a large deal', () => {
  const tiles = (count) => range(count).map((index) => ({ kind: (index * 7) % (count / 3) }));

  it.each([
    ['recorded', (stream) => createDice(rollingWith(stream))],
    ['not recorded', rollingDice],
  ])('draws what so many takes draw, when it is %s', (_, diceOf) => {
    const [dealt, taken] = [tiles(300), tiles(300)];
    const hand = diceOf(openRng(createRng(5))).deal(dealt, 120);
    const [takes] = roll(createRng(5), (dice) => range(120).map(() => dice.take(taken)));
    expect(dealt).toEqual(taken);
    expect(hand.map((tile) => JSON.stringify(tile))).toEqual(takes.map((tile) => JSON.stringify(tile)).sort());
  });

  it.each([
    ['recorded', (stream) => createDice(rollingWith(stream))],
    ['not recorded', rollingDice],
  ])('reads and writes each item a few times at most, when it is %s', (_, diceOf) => {
    let touches = 0;
    const counted =
      (trap) =>
      (...args) => (touches++, Reflect[trap](...args));
    const pile = new Proxy(tiles(3000), { get: counted('get'), set: counted('set') });
    diceOf(openRng(createRng(5))).deal(pile, 1000);
    expect(touches).toBeLessThan(10 * 3000);
  });
});
