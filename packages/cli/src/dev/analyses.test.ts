import { defineGame } from 'rollstep';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { oddsOf } from './analyses.js';

test('with three seats, the odds are those of the seat that must act', () => {
  const game = defineGame({
    id: 'last-word',
    version: 1,
    seats: 3,
    scoreRange: [0, 9],
    state: z.object({ taken: z.int() }),
    action: z.int(),
    setup: () => ({ taken: 0 }),
    actor: () => 2,
    actions: () => [3, 7],
    apply: (state, taken) => void (state.taken = taken),
    outcome: ({ taken }) => (taken ? { result: 'done', scores: [1, 0, taken] } : null),
  });
  const { caption, actions } = oddsOf(game, { policies: {}, text: {} }, { taken: 0 }, 'estimated');
  expect(caption).toMatch(/^Seat 2's expected score/);
  expect(actions.map(({ action, score }) => [action, score])).toEqual([
    [7, 7],
    [3, 3],
  ]);
});
