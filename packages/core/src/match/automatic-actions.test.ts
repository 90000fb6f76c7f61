import { expect, it } from 'vitest';
import * as z from 'zod';
import { createRng, defineGame } from '../index.js';
import { automaticAction, playAutomatic } from './automatic-actions.js';
import { startMatch } from './match.js';

// A walk to 5, with a choice only at 3.
const walk = (rules = {}) =>
  defineGame({
    id: 'walk',
    version: 1,
    state: z.object({ at: z.int() }),
    action: z.int(),
    setup: () => ({ at: 0 }),
    actions: ({ at }) => (at === 3 ? [0, 1] : [0]),
    apply: (state) => void state.at++,
    outcome: ({ at }) => (at === 5 ? { result: 'home', scores: [1] } : null),
    ...rules,
  });
const text = { automatic: (action) => action === 0 };
const stepsPlayed = (game, text) => playAutomatic(startMatch(game, createRng(1)), text).length;

it('plays an automatic action only while it is the only legal one', () => {
  expect([2, 3, 4, 5].map((at) => automaticAction(walk(), text, { at }))).toEqual([0, undefined, 0, undefined]);
  expect(stepsPlayed(walk(), text)).toBe(3);
});

it('leaves a lone action to the player unless the text calls it automatic', () => {
  expect(stepsPlayed(walk(), {})).toBe(0);
  expect(stepsPlayed(walk(), { automatic: () => false })).toBe(0);
});

it('stops at an automatic action that is refused', () => {
  expect(stepsPlayed(walk({ refuse: ({ at }) => (at === 2 ? 'No.' : undefined) }), text)).toBe(2);
});
