// Simulated points whose games reach `maxSteps`.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import { sweep, tune } from '../index.js';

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
