// Random games, full of cycles, ties and long odds, against a solver that rounds nothing.
import { expect, it } from 'vitest';
import { gameOf, MAX, MIN, randomTable, responseTo, scoreOf, valueOf } from '../../../../../test/random-games.js';
import { toNumber } from '../../../../../test/rationals.js';
import { createRng, roll } from '../../index.js';
import { evaluate, solve } from '../index.js';

const SEEDS = Number(process.env.SEEDS ?? 120);
const ROUNDING = 1e-12;
const holding = (lower, upper) => (bounds) => bounds.lower <= lower + ROUNDING && bounds.upper >= upper - ROUNDING;

it.each([1, 2])('with %i seat(s), the bounds hold at every budget, and the policy gets them', (seats) => {
  let [apart, cut] = [0, 0];
  const most = seats === 1 ? MIN : MAX;
  for (let seed = 0; seed < SEEDS; seed++) {
    const [table] = roll(createRng(seed), (dice) => randomTable(dice, seats));
    const game = gameOf(table, seats);
    const [lower, upper] = [valueOf(table, MIN), valueOf(table, most)];

    for (let maxStates = 1; maxStates <= table.length; maxStates++) {
      const where = `seed ${seed}, ${maxStates} states`;
      const { score, converged, policy } = solve(game, { maxStates });
      expect(score, where).toSatisfy(holding(lower, upper));
      expect(!converged || score.upper - score.lower <= 1e-9, where).toBe(true);
      if (score.upper - score.lower > upper - lower + 1e-9) cut++;

      const picks = table.map((_, at) => policy({ at }).pick);
      const picksOf = (seat) => picks.map((pick, at) => (table[at].seat === seat ? pick : null));
      expect(toNumber(responseTo(table, picksOf(0), 1, MIN)), where).toBeGreaterThan(score.lower - 1e-11);
      expect(toNumber(responseTo(table, picksOf(1), 0, most)), where).toBeLessThan(score.upper + 1e-11);

      const played = [MIN, most].map((endless) => toNumber(scoreOf(table, picks, endless)));
      expect(evaluate(game, policy, { maxStates }).score, where).toSatisfy(holding(...played));
    }

    const { score, converged } = solve(game);
    expect(score, `seed ${seed}`).toEqual({ lower: expect.closeTo(lower, 8), upper: expect.closeTo(upper, 8) });
    expect(converged, `seed ${seed}`).toBe(score.upper - score.lower <= 1e-9);
    if (!converged) apart++;
  }
  expect(apart > 5).toBe(seats === 2);
  expect(cut).toBeGreaterThan(SEEDS / 2);
});
