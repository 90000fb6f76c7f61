import { distribution, evaluate, prove, solve, visits } from 'rollstep/analysis';
import { shortfallOf } from 'rollstep/internal';
import { describe, expect, it } from 'vitest';
import { craps, firstAction, toy } from '../../../../test/known-games.js';
import { causeOf } from './figures.js';

/** It goes round 99 times in 100, so the longest branch that is followed still leaves 0.7% out. */
const looping = toy(
  {},
  {
    apply(state, _, { dice }) {
      while (dice.chance(99, 100, 'again'));
      state.end = 'won';
    },
  },
);

describe.each([
  ['solve', solve],
  ['prove', prove],
  ['evaluate', (game, options) => evaluate(game, firstAction, options)],
  ['distribution', (game, options) => distribution(game, firstAction, { ...options, of: 'steps' })],
  ['visits', (game, options) => visits(game, firstAction, { ...options, of: () => 0 })],
])('the cause of an unfinished %s', (_, tool) => {
  it('is the budget where that ran out', () => {
    expect(causeOf(shortfallOf(tool(craps, { maxStates: 2 })))).toBe('the states ran out (see --max-states)');
  });

  it('is the loop where no budget would help', () => {
    const shortfall = shortfallOf(tool(looping, {}));
    expect(causeOf(shortfall)).toBe('a loop of dice could not be followed to its end');
    expect(shortfall.loops).toEqual([expect.stringMatching(/'again'.*step of its own/)]);
  });
});
