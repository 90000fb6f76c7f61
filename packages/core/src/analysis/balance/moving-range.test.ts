// Sensitivity where `scoreRange` depends on the setting that is stepped.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import { sensitivity } from '../index.js';

/** One chance in four of the prize, so each point of it is worth a quarter. `cap` only widens the range. */
const raffle = (prize, scoreRange = (config) => [0, config.prize + config.cap]) =>
  toy(
    {},
    {
      config: z.strictObject({ prize: z.int().min(0).max(8).default(prize), cap: z.int().default(0) }),
      scoreRange,
      apply: (state, _, { dice }) => void (state.end = dice.chance(1, 4) ? 'won' : 'lost'),
      outcome: ({ end }, config) => (end ? { result: end, scores: [end === 'won' ? config.prize : 0] } : null),
    },
  );

async function effectsOf(game, options) {
  const effects = await sensitivity(game, { policy: firstAction, rng: createRng(1), ...options });
  return Object.fromEntries(effects.map(({ path, effect }) => [path, effect]));
}

it.each([
  ['a range of 0 to 4', raffle(4), 1 / 16],
  ['a range of 0 to 1', raffle(1), 1 / 4],
  ['a step from below', raffle(8), 1 / 32],
  ['a range of no width', raffle(0), 1 / 4],
  ['a step that lifts the limit', raffle(4, ({ prize, cap }) => [0, prize + cap > 4 ? Infinity : 4]), 1 / 16],
  ['a step that sets a limit', raffle(4, ({ prize, cap }) => [0, prize + cap > 4 ? 5 : Infinity]), 1 / 4],
])('credits a setting with the score that it adds, and not with the range: %s', async (_, game, prize) => {
  expect(await effectsOf(game)).toEqual({ prize: expect.closeTo(prize, 9), cap: expect.closeTo(0, 9) });
  expect(await effectsOf(game, { maxStates: 0, games: 1000 })).toEqual({
    prize: expect.closeTo(prize, 1),
    cap: expect.closeTo(0, 9),
  });
});

it("leaves a result's rate unscaled", async () => {
  expect(await effectsOf(raffle(4), { result: 'won' })).toEqual({ prize: 0, cap: 0 });
});
