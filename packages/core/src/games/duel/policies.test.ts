import { expect, it } from 'vitest';
import { simulate } from '../../analysis/index.js';
import { createRng } from '../../index.js';
import { duel, policies } from './index.js';

it('the planner wins at least 97% of duels', () => {
  const { results } = simulate(duel, { policy: policies.planner, games: 30_000, rng: createRng(1) });
  expect(results.won.interval.lower).toBeGreaterThan(0.97);
});

it('the planner attacks where strengthening does nothing', () => {
  const game = duel.configure({ strengthen: { percent: 0 }, opponent: { defense: 30 } });
  expect(policies.planner(game.init(createRng(1)).state, { config: game.config })).toEqual({ type: 'attack' });
});
