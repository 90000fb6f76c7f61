// Tree search and estimates, where a score has no limit or is earned on the way.
import { describe, expect, it } from 'vitest';
import { pigAlone, toy } from '../../../../../test/known-games.js';
import { variant } from '../../../../../test/variant.js';
import { createRng } from '../../index.js';
import { estimate, randomPolicy, simulate, treeSearch } from '../index.js';
import { Moments, studentInterval } from './intervals.js';

const rng = createRng(1);
const ALL = [-Infinity, Infinity];

/** The first action is final. Each leads to an `end` at once, or to endless play that adds `each` a step. */
const fork = (ways, rules) =>
  toy(
    { way: null, purse: 0 },
    {
      scoreRange: ALL,
      actions: ({ way }) => (way ? ['go'] : Object.keys(ways)),
      apply(state, action) {
        state.way ??= action;
        state.purse += ways[state.way].each ?? 0;
      },
      outcome: ({ way }) => (ways[way]?.end ? { result: way, scores: ways[way].end } : null),
      ...rules,
    },
  );
const searched = (game) => {
  const policy = treeSearch(game, { iterations: 30, maxSteps: 10 });
  return simulate(game, { policy, games: 1, rng, maxSteps: 1, measures: { purse: ({ purse }) => purse } });
};

describe('tree search', () => {
  it.each([
    ['earned', pigAlone],
    ['no earned', variant(pigAlone, () => ({ earned: undefined, key: undefined }))],
  ])('plays Pig alone in few turns, with %s', (_, game) => {
    const from = { banked: 70, turn: 0, turns: 1 };
    const turnsOf = (policy) => -simulate(game, { policy, games: 25, rng, from }).meanScores[0];
    expect(turnsOf(treeSearch(game, { iterations: 60 }))).toBeLessThan(0.6 * turnsOf(randomPolicy));
  });

  it('scores a playout that is cut off by what it has earned', () => {
    const earned = ({ purse }) => [purse];
    expect(
      searched(fork({ quit: { end: [15] }, slow: { each: 1 }, fast: { each: 2 } }, { earned })).measures.purse.mean,
    ).toBe(2);
    expect(searched(fork({ slow: { each: 1 }, quit: { end: [15] } }, { earned })).results).toHaveProperty('quit');
  });

  it('prefers any ending to none for a lone seat, and takes no ending as a draw for two', () => {
    expect(searched(fork({ stall: {}, bad: { end: [-900] }, worse: { end: [-950] } })).results).toHaveProperty('bad');
    const two = { seats: 2, actor: () => 0 };
    expect(searched(fork({ stall: {}, win: { end: [5, -5] } }, two)).results).toHaveProperty('win');
    expect(searched(fork({ lose: { end: [-5, 5] }, stall: {} }, two)).cutOff).toBe(1);
  });
});

describe('estimate', () => {
  it('holds the mean of an unbounded gain about 19 times in 20', () => {
    // The number of heads before a tail, which is 1 on average.
    const heads = toy(
      { count: 0, over: false },
      {
        scoreRange: [0, Infinity],
        apply: (state, _, { dice }) => void (dice.chance(1, 2) ? state.count++ : (state.over = true)),
        outcome: ({ count, over }) => (over ? { result: 'done', scores: [count] } : null),
      },
    );
    const holding = Array.from({ length: 200 }, (_, seed) =>
      estimate(heads, { count: 0, over: false }, { rng: createRng(seed), games: 200 }),
    ).filter(([{ interval }]) => interval.lower <= 1 && 1 <= interval.upper);
    expect(holding.length).toSatisfy((count) => count >= 180 && count < 200);
  });

  it('rates Pig alone', () => {
    // With 99 banked, each turn wins 5 times in 6.
    const ranked = estimate(pigAlone, { banked: 99, turn: 0, turns: 3 }, { policies: [() => 'roll'], rng });
    const around = (value) =>
      expect.toSatisfy(({ lower, upper }) => lower < value && value < upper && upper - lower < 0.1);
    expect(ranked).toMatchObject([
      { action: 'roll', interval: around(-3.2), cutOff: 0 },
      { action: 'hold', interval: around(-4.2), cutOff: 0 },
    ]);
  });

  const rate = (game) => estimate(game, { way: null, purse: 0 }, { rng, games: 4, maxSteps: 10 });

  it('scores a game that is cut off by what it has earned', () => {
    expect(rate(fork({ quit: { end: [15] }, fast: { each: 2 } }, { earned: ({ purse }) => [purse] }))).toMatchObject([
      { action: 'fast', score: 20, cutOff: 4 },
      { action: 'quit', score: 15, cutOff: 0 },
    ]);
  });

  it('ranks it last if there is no lowest score, and claims nothing of it', () => {
    const unknown = { lower: -Infinity, upper: Infinity };
    expect(rate(fork({ stall: {}, bad: { end: [-900] } }))).toMatchObject([
      { action: 'bad', score: -900 },
      { action: 'stall', score: -900, interval: unknown },
    ]);
    expect(rate(fork({ stall: {} }))).toMatchObject([{ score: 0, interval: unknown }]);
  });
});

it.each([
  [1, Infinity],
  [2, 12.706],
  [7, 2.447],
  [11, 2.228],
  [121, 1.98],
])("Student's interval for %i values is %f standard errors wide on each side", (count, errors) => {
  // One value stands out from a large mean by `count`, which makes the standard error 1.
  const moments = new Moments();
  moments.add(1e9, count - 1);
  moments.add(1e9 + count);
  expect(studentInterval(moments, ALL).upper - (1e9 + 1)).toBeCloseTo(errors, 3);
});
