// Simulated points whose games reach `maxSteps`.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import { estimate, fit, sensitivity, sweep, tune } from '../index.js';

/** Each step wins one time in `odds`, so every game is won in the end. */
const patience = toy(
  {},
  {
    config: z.strictObject({ odds: z.int().default(2) }),
    scoreRange: [-5, 5],
    apply(state, _, { dice, config }) {
      if (dice.chance(1, config.odds)) state.end = 'won';
    },
    outcome: ({ end }) => (end ? { result: end, scores: [5] } : null),
  },
);
const options = { policy: firstAction, rng: createRng(1), games: 1000, maxStates: 0, maxSteps: 1 };

it.each([undefined, 'won'])('counts them, and keeps the true rate in the interval (result: %s)', async (result) => {
  const [sure, cut] = await sweep(patience, { ...options, result, vary: { odds: [1, 2] } });
  expect(sure).not.toHaveProperty('cutOff');
  expect(cut.rate).toBeCloseTo(0.5, 1);
  expect(cut.cutOff).toBe(Math.round(1000 * (1 - cut.rate)));
  expect(cut.upper).toBeCloseTo(1, 12);
});

it('reaches no target merely because the interval is wide', async () => {
  const { reached, best } = await tune(patience, { ...options, path: 'odds', min: 2, max: 4, target: 0.8 });
  expect(best.upper).toBeGreaterThan(0.8);
  expect(reached).toBe(false);
});

it('reaches no target that only the cut-off games put in reach', async () => {
  // Every game is won in the end, though only half are won within one step.
  const tuning = await tune(patience, { ...options, path: 'odds', min: 1, max: 4, target: 0.5 });
  expect(tuning).toMatchObject({ value: 2, reached: false });
  for (const targets of [{ results: { won: 0.5 } }, { score: 0 }]) {
    const found = await fit(patience, { ...options, vary: { odds: [2] }, targets, within: 0.5 });
    expect(Math.abs(found.best.figures[0].miss)).toBeLessThan(0.5);
    expect(found.reached).toBe(false);
  }
});

it('reaches a target that a few cut-off games cannot put out of reach', async () => {
  const found = await fit(patience, { ...options, maxSteps: 7, vary: { odds: [2] }, targets: { results: { won: 1 } } });
  expect(found.best.cutOff).toBeGreaterThan(0);
  expect(found.reached).toBe(true);
});

it('keeps the true effect of none in the interval of sensitivity', async () => {
  const [{ lower, upper, points }] = await sensitivity(patience, options);
  expect(lower).toBeLessThan(0);
  expect(upper).toBeCloseTo(1 - points[0].lower, 12);
});

it('keeps the true score in the interval of estimate', () => {
  const [{ score, interval }] = estimate(patience, { end: null }, { rng: createRng(1), maxSteps: 1 });
  expect(score).toBeLessThan(1);
  expect(interval.upper).toBeCloseTo(5, 12);
});
