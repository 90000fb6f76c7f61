import { expect, it } from 'vitest';
import * as z from 'zod';
import { createRng, defineGame } from '../index.js';
import { createAdviser } from './adviser.js';

// A bet of n wins on a roll of n or less.
const bet = (roll) =>
  defineGame({
    id: 'bet',
    version: 1,
    state: z.object({ won: z.boolean().nullable() }),
    action: z.int(),
    setup: () => ({ won: null }),
    actions: () => [1, 3],
    apply: (state, action, { dice }) => void (state.won = roll(dice) <= action),
    outcome: ({ won }) => (won === null ? null : { result: 'over', scores: [Number(won)] }),
  });
const adviserOf = (roll) => createAdviser(bet(roll), { tolerance: 1e-9, policies: [], games: 2000, rng: createRng(1) });
const rated = (digits) => [3, 1].map((action) => ({ action, score: expect.closeTo(action / 4, digits) }));

it('solves a game that it can', () => {
  expect(adviserOf((dice) => dice.int(1, 4)).rate({ won: null })).toEqual({ exact: true, actions: rated(8) });
});

it('estimates, and says so, where a step has too many branches to solve', () => {
  const adviser = adviserOf((dice) => dice.int(1, 4e9) / 1e9);
  expect(adviser.solved({ won: null })).toBeUndefined();
  expect(adviser.rate({ won: null })).toEqual({
    exact: false,
    actions: rated(1),
    actorScores: rated(1).map(({ score }) => score),
  });
});

it('does not hide a rule that throws', () => {
  const adviser = adviserOf(() => {
    throw new Error('A slip in the rules');
  });
  expect(() => adviser.solved({ won: null })).toThrow('A slip in the rules');
});

it('says what share of the simulated games were cut off', () => {
  const walk = defineGame({
    id: 'walk',
    version: 1,
    state: z.object({ steps: z.int() }),
    action: z.literal('step'),
    setup: () => ({ steps: 0 }),
    actions: () => ['step'],
    apply: (state) => void state.steps++,
    outcome: ({ steps }) => (steps < 1500 ? null : { result: 'arrived', scores: [1] }),
  });
  const { estimated } = createAdviser(walk, { tolerance: 1e-9, policies: [], games: 3, rng: createRng(1) });
  expect(estimated({ steps: 0 }).cutOff).toBe(1);
  expect(estimated({ steps: 1000 })).toEqual({
    exact: false,
    actions: [{ action: 'step', score: 1 }],
    actorScores: [1],
  });
});
