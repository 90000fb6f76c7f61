import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { dragon, policies } from '../../games/dragon/index.js';
import { createRng } from '../../index.js';
import { solve, sweep, tune } from '../index.js';

const attacking = { policy: policies.attack, result: 'won', rng: createRng(1) };

/** A game that is won `percentOf(x)` times in 100. */
const bet = (percentOf, draw = () => {}) =>
  toy(
    {},
    {
      config: z.strictObject({ x: z.number().default(0) }),
      apply(state, _, { config, dice }) {
        draw(dice);
        state.end = dice.chance(percentOf(config.x), 100) ? 'won' : 'lost';
      },
    },
  );
const betting = { policy: firstAction, rng: createRng(1), path: 'x' };

describe('sweep', () => {
  it('is exact where it can be, over every pair of values', async () => {
    const points = await sweep(dragon, { ...attacking, vary: { 'player.health': [5, 10], 'dragon.health': [1, 20] } });
    expect(points.map(({ settings }) => Object.values(settings))).toEqual([
      [5, 1],
      [5, 20],
      [10, 1],
      [10, 20],
    ]);
    expect(points[3]).toMatchObject({ method: 'exact', rate: expect.closeTo(0.1942322703624074, 12) });
  });

  it('simulates otherwise, on the same dice, so that a harder game never looks easier', async () => {
    const game = bet(
      (x) => x,
      (dice) => dice.shuffle([...Array(20).keys()]),
    );
    const points = await sweep(game, {
      ...betting,
      games: 200,
      vary: { x: Array.from({ length: 30 }, (_, n) => 30 + n) },
    });
    const rates = points.map(({ rate }) => rate);
    expect(
      points.every(({ method, lower, rate, upper }) => method === 'simulated' && lower < rate && rate < upper),
    ).toBe(true);
    expect(rates).toEqual(rates.toSorted((a, b) => a - b));
    expect(rates.at(-1) - rates[0]).toBeGreaterThan(0.2);
  });

  it('can play each point at its best, and be stopped', async () => {
    const options = {
      ...attacking,
      policy: undefined,
      policyFor: (game) => solve(game).policy,
      onProgress: () => false,
    };
    expect(await sweep(dragon, { ...options, vary: { 'dragon.health': [20, 21] } })).toMatchObject([
      { rate: expect.closeTo(0.99999999, 6) },
    ]);
  });

  it.each([
    [{ 'dragon.helth': [1] }, /dragon\.helth/],
    [{ 'dragon.health': [5, 0] }, /config\.dragon\.health/],
    [{}, /one or two paths/],
  ])('refuses %j', (vary, message) => expect(sweep(dragon, { ...attacking, vary })).rejects.toThrow(message));
});

describe('scores', () => {
  /** `x` dice and a `bonus`. A `stall` in six games never ends. */
  const dice = (scoreRange, { bonus = 0, stall = 0 } = {}) =>
    toy(
      { total: null },
      {
        config: z.strictObject({ x: z.int().default(1) }),
        scoreRange,
        apply(state, _, { config, dice: { int, sum } }) {
          state.stuck ||= int(1, 6) <= stall;
          if (!state.stuck) state.total = bonus + sum(config.x, 6);
        },
        outcome: ({ total }) => (total === null ? null : { result: 'over', scores: [total] }),
      },
    );
  const ofTwo = async (game, options) => (await sweep(game, { ...betting, vary: { x: [2] }, ...options }))[0];
  const seven = expect.closeTo(7, 9);

  it('are scaled in a finite range, and left as they are in an infinite one', async () => {
    expect(await ofTwo(dice([-7, 63]))).toMatchObject({ rate: expect.closeTo(0.2, 9), score: { mean: seven } });
    expect(await ofTwo(dice([0, Infinity]))).toMatchObject({ method: 'exact', rate: seven, score: { mean: seven } });
  });

  it.each([0, 1e5])('get an interval from their spread, with a bonus of %i', async (bonus) => {
    const { method, lower, upper } = await ofTwo(dice([-Infinity, Infinity], { bonus }), { maxStates: 0 });
    expect([method, lower < bonus + 7, upper > bonus + 7]).toEqual(['simulated', true, true]);
    expect(upper - lower).toBeCloseTo((2 * 1.96 * Math.sqrt(35 / 6)) / 100, 2);
  });

  it('get no end where games are few, or were cut off', async () => {
    expect(await ofTwo(dice([0, Infinity]), { maxStates: 0, games: 5 })).toMatchObject({ lower: 0, upper: Infinity });
    const { lower, upper } = await ofTwo(dice([0, Infinity], { stall: 3 }), { maxStates: 0, maxSteps: 2 });
    expect([lower, upper]).toEqual([expect.closeTo(3.5, 0), Infinity]);
  });

  it.each([
    [[0, Infinity], {}],
    [[0, 1000], { scaled: false }],
  ])('are tuned in their own units in the range %j', async (range, options) => {
    const tuned = (target) => tune(dice(range), { ...betting, ...options, min: 1, max: 12, target });
    expect(await tuned(34)).toMatchObject({ reached: true, value: 10 });
    expect(await tuned(5)).toMatchObject({ reached: false, value: 1 });
  });

  it('do not reach a target just because their interval has no end', async () => {
    const options = { ...betting, min: 1, max: 2, target: 500, maxStates: 0, games: 5 };
    expect((await tune(dice([0, Infinity]), options)).reached).toBe(false);
  });
});

describe('tune', () => {
  it('finds the value that a full sweep finds', async () => {
    const all = await sweep(dragon, {
      ...attacking,
      vary: { 'dragon.health': Array.from({ length: 30 }, (_, n) => n + 1) },
    });
    const [nearest] = all.toSorted((a, b) => Math.abs(a.rate - 0.5) - Math.abs(b.rate - 0.5));
    const tuned = await tune(dragon, { ...attacking, path: 'dragon.health', min: 1, max: 30, target: 0.5 });
    expect(tuned).toMatchObject({ reached: true, best: nearest });
    expect(tuned.points.length).toBeLessThan(9);
  });

  it.each([
    [
      'fractional steps',
      (x) => Math.round(x * 100),
      { min: 0.1, max: 0.9, step: 0.1, target: 0.3 },
      { reached: true, value: 0.3 },
    ],
    [
      'a rate that turns round',
      (x) => 100 - 2 * Math.abs(x - 50),
      { min: 0, max: 100, target: 0.6 },
      { reached: true, value: 30 },
    ],
    ['a target out of range', (x) => x, { min: 10, max: 48, target: 0.5 }, { reached: false, value: 48 }],
    ['a rate that jumps past it', (x) => (x < 5 ? 10 : 80), { min: 0, max: 9, target: 0.5 }, { reached: false }],
  ])('copes with %s', async (_, percentOf, options, expected) =>
    expect(await tune(bet(percentOf), { ...betting, ...options })).toMatchObject(expected),
  );
});
