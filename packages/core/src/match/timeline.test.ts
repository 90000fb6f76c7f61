import { expect, it } from 'vitest';
import * as z from 'zod';
import { createRng, defineGame } from '../index.js';
import { roll } from '../random/dice.js';
import { choose, play, startMatch, undo, viewTimeline } from '../replay.js';

function counted() {
  const calls = { apply: 0, view: 0 };
  const game = defineGame({
    id: 'sums',
    version: 1,
    seats: 3,
    state: z.object({ turn: z.int(), sums: z.array(z.int()) }),
    action: z.int(),
    setup: () => ({ turn: 0, sums: [0, 0, 0] }),
    actor: ({ turn }) => turn % 3,
    actions: () => [0, 1, 2],
    apply(state, action, { dice }) {
      calls.apply++;
      state.sums[state.turn++ % 3] += action + dice.int(1, 6);
    },
    outcome: () => null,
    hidden: { view: ({ sums }, seat) => (calls.view++, { sum: sums[seat ?? 0] }), viewEvent: (event) => event },
  });
  return { calls, start: startMatch(game, createRng(1)) };
}

function historyOf(match) {
  let seen;
  choose(match, (_, { history }) => ((seen = history()), 0), createRng(2));
  return seen;
}

it('runs the rules a fixed number of times for each move, with several seats and a branch at every step', () => {
  const { calls, start } = counted();
  let match = start;
  while (match.length < 600) {
    expect(historyOf(match)).toHaveLength(match.length + 1);
    historyOf(play(match, 2).match);
    match = play(match, 1).match;
  }
  // Two plays a step. Views: one for each of the two choices, one of the side branch, and one for each seat.
  expect(calls.apply).toBe(2 * 600);
  expect(calls.view).toBeLessThanOrEqual(6 * 600);
});

it('gives the timeline of the branch asked about, through undo and older matches', () => {
  const matches = [counted().start];
  roll(createRng(3), (dice) => {
    for (let round = 0; round < 150; round++) {
      let match = dice.int(0, 2) ? matches.at(-1) : dice.pick(matches);
      for (let steps = dice.int(0, 4); steps > 0; steps--) match = undo(match, { force: true }).match;
      for (let steps = dice.int(0, 30); steps > 0; steps--) match = play(match, dice.int(0, 2)).match;
      matches.push(match);
      expect(historyOf(match)).toEqual(viewTimeline(match, match.length % 3));
    }
  });
  expect(Math.max(...matches.map(({ length }) => length))).toBeGreaterThan(128);
});
