import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { defineGame } from '../../index.js';
import { evaluate, solve } from '../index.js';

const base = { id: 'walk', version: 1, state: z.any(), action: z.any() };

// Thirty steps, each safe or a toss for the whole game. The path is kept, so best play has too many states to find.
const walk = (more = {}) =>
  defineGame({
    ...base,
    setup: () => ({ path: [], fell: false }),
    actions: () => ['left', 'right', 'toss'],
    apply(state, action, { dice }) {
      state.path.push(action);
      if (action === 'toss' || state.path.length === 30) state.fell = dice.chance(1, 4);
    },
    outcome: ({ path, fell }) => (fell || path.length === 30 ? { result: 'over', scores: [Number(!fell)] } : null),
    ...more,
  });
const left = () => 'left';

describe('decisions', () => {
  it('gives one state for each key, though choices are shared and a loop is cut short', () => {
    const game = defineGame({
      ...base,
      scoreRange: [0, 20],
      setup: () => ({ round: 0, die: 0, last: '' }),
      key: ({ round, die }) => [round, die],
      actions: () => ['roll', 'throw'],
      apply(state, action, { dice }) {
        if (state.round === 1) while (dice.chance(1, 1000));
        Object.assign(state, { round: state.round + 1, die: dice.int(1, 20), last: action });
      },
      outcome: ({ round, die }) => (round === 3 ? { result: 'over', scores: [die] } : null),
    });
    const { decisions, states } = solve(game);
    const all = [...decisions()];
    expect([states, all.length, new Set(all.map(({ state }) => `${state.round} ${state.die}`)).size]).toEqual([
      41, 41, 41,
    ]);
    for (const { advice } of all) expect(advice[0].score.lower).toBeCloseTo(10.5, 9);
  });

  it('keeps honest bounds where the budget ran out', () => {
    const all = [...solve(walk(), { maxStates: 50 }).decisions()];
    expect(all).toHaveLength(50);
    for (const { action, score } of all.flatMap(({ advice }) => advice)) {
      const truth = action === 'toss' ? 0.75 * 0.75 : 0.75;
      expect(score.lower <= truth && truth <= score.upper).toBe(true);
    }
  });
});

describe('a baseline', () => {
  it('lifts the lower bound to its score, which the policy gets', () => {
    expect(solve(walk(), { maxStates: 50 }).score.lower).toBe(0);
    const { score, policy, converged } = solve(walk(), { maxStates: 50, baseline: left });
    expect([score, converged]).toEqual([{ lower: 0.75, upper: 1 }, false]);
    expect(evaluate(walk(), policy).score.lower).toBe(0.75);
  });

  it('gives way to better play', () => {
    const from = { path: Array(28).fill('left'), fell: false };
    const { score, policy } = solve(walk(), { from, baseline: () => 'toss' });
    expect([score.lower, evaluate(walk(), policy, { from }).score.lower]).toEqual([0.75, 0.75]);
  });

  it('is refused for two seats, and if it plays what the solver cannot', () => {
    expect(() => solve(walk({ seats: 2, actor: () => 0 }), { baseline: left })).toThrow('for one seat');
    expect(() => solve(walk({ anytime: () => ['fly'] }), { baseline: () => 'fly' })).toThrow('only what actions lists');
  });
});
