import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { createRng, defineGame } from '../../index.js';
import { compare } from './compare.js';

// Each seat in turn names its odds in 100, and scores 1 if it rolls within them. Seat 0 gets `edge` more. 0 is a pass.
const wager = (scoreRange = [0, 1]) =>
  defineGame({
    id: 'wager',
    version: 1,
    config: z.object({ seats: z.int().default(1), edge: z.int().default(0) }),
    state: z.object({ hits: z.array(z.int()) }),
    action: z.object({ type: z.literal('bet'), odds: z.int() }),
    event: z.never(),
    scoreRange,
    seats: ({ seats }) => seats,
    actor: ({ hits }) => hits.length,
    setup: () => ({ hits: [] }),
    actions: () => [0, 30, 31, 50].map((odds) => ({ type: 'bet', odds })),
    apply({ hits }, { odds }, { dice, config }) {
      if (odds > 0) hits.push(Number(dice.int(1, 100, 'roll') <= odds + (hits.length === 0 ? config.edge : 0)));
    },
    outcome: ({ hits }, { seats }) => (hits.length === seats ? { result: 'over', scores: [...hits] } : null),
  });
const betting = (odds) => () => ({ type: 'bet', odds });
const rng = createRng(1);

function coverage(game, policies, games, exact) {
  const runs = Array.from({ length: 300 }, (_, seed) => compare(game, { policies, games, rng: createRng(seed) }));
  return runs.filter(({ difference: { lower, upper } }) => lower <= exact && exact <= upper).length / runs.length;
}

describe('compare', () => {
  it.each([1, 2, 3])('covers the exact difference in about 19 runs of 20, with %i seat(s)', (seats) => {
    const rate = coverage(wager().configure({ seats, edge: 20 }), [betting(50), betting(30)], 60, 0.2);
    expect(rate).toBeGreaterThan(0.91);
    expect(rate).toBeLessThan(0.985);
  });

  it('covers a difference too rare to come up in most runs', () => {
    expect(coverage(wager(), [betting(31), betting(30)], 40, 0.01)).toBeGreaterThan(0.95);
    expect(coverage(wager([0, Infinity]), [betting(31), betting(30)], 40, 0.01)).toBeGreaterThan(0.95);
  });

  it.each([2, 3, 4])(
    'finds no difference between a bot and itself in %i seats, though the first has an edge',
    (seats) => {
      const [game, bot] = [wager().configure({ seats, edge: 40 }), betting(30)];
      const { scores, difference } = compare(game, { policies: [bot, bot], games: 1000, rng });
      expect(difference).toEqual({ mean: 0, lower: 0, upper: 0, confidence: 0.95 });
      expect(scores[0]).toBeCloseTo(0.3 + 0.4 / seats, 1);
      expect(compare(game, { policies: [bot, betting(30)], games: 100, rng }).difference.mean).toBe(0);
    },
  );

  it.each([
    [1, 'a b'],
    [2, 'ab ba'],
    [3, 'abb bab bba baa aba aab'],
  ])('plays each arrangement of %i seat(s) once for a seed', (seats, expected) => {
    const moves = [];
    const policies = ['a', 'b'].map((name) => () => (moves.push(name), { type: 'bet', odds: 50 }));
    const { games, arrangements } = compare(wager().configure({ seats }), { policies, games: 1, rng });
    expect([moves.join(''), games, arrangements]).toEqual([
      expected.replaceAll(' ', ''),
      1,
      expected.split(' ').length,
    ]);
  });

  it('counts the games that are cut off, as losses for one seat and draws for several', () => {
    const options = { policies: [betting(50), betting(0)], games: 20, rng, maxSteps: 5 };
    expect(compare(wager(), options)).toMatchObject({ cutOff: 20, scores: { 1: 0 } });
    expect(compare(wager().configure({ seats: 2 }), options)).toMatchObject({ cutOff: 40, scores: [0.5, 0.5] });
    expect(() => compare(wager([-Infinity, Infinity]), options)).toThrow(/no lowest score/);
  });

  it.each([
    [[0, 1], 1, expect.closeTo(-0.5, 1), expect.closeTo(0.5, 1)],
    [[0, Infinity], 1, -Infinity, expect.closeTo(0.5, 1)],
    [[0, 1], 2, -1, 1],
    [[-Infinity, Infinity], 2, -Infinity, Infinity],
  ])('allows cut-off games any end in the range %j, with %i seat(s)', (range, seats, lower, upper) => {
    // A policy that always passes could yet score anything.
    const options = { policies: [betting(50), betting(0)], games: 2000, rng, maxSteps: 5 };
    const { difference } = compare(wager(range).configure({ seats }), options);
    expect(difference).toMatchObject({ lower, upper });
  });

  it('keeps a verdict that no end of the cut-off games could change', () => {
    const dawdler = (_, { dice }) => ({ type: 'bet', odds: dice.chance(1, 50) ? 0 : 30 });
    const { difference, cutOff } = compare(wager(), {
      policies: [betting(50), dawdler],
      games: 2000,
      rng,
      maxSteps: 1,
    });
    expect(cutOff).toBeGreaterThan(0);
    expect(difference.lower).toBeGreaterThan(0.1);
    expect(difference.lower).toBeLessThan(0.2);
  });

  it('stops when onProgress says so, and refuses any number of policies but two', () => {
    const options = { policies: [betting(50), betting(30)], games: 20, rng };
    expect(compare(wager(), { ...options, onProgress: ({ games }) => games < 7 }).games).toBe(7);
    expect(() => compare(wager(), { ...options, policies: [betting(50)] })).toThrow(/a list of two policies/);
  });
});
