// Random games with running scores and cycles that cost, against a solver that tries every pair of strategies.
import { expect, it } from 'vitest';
import { both, paidScoreOf, payingGameOf, randomPayingTable, strategiesOf } from '../../../../../test/random-games.js';
import { createRng, roll } from '../../index.js';
import { solve } from '../index.js';

const SEEDS = Number(process.env.SEEDS ?? 150);
const atMost = (a, b) => a <= b || a - b <= 1e-11 * Math.max(1, Math.min(Math.abs(a), Math.abs(b)));

it.each([1, 2])('with %i seat(s), the bounds hold at every budget, and meet once all is explored', async (seats) => {
  const seen = { refused: 0, endless: 0, converged: 0, apart: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const [table] = roll(createRng(seed), (dice) => randomPayingTable(dice, seats));
    const game = payingGameOf(table, seats);
    const [firsts, seconds] = [strategiesOf(table, 0), strategiesOf(table, 1)];
    const scores = firsts.map((first) => seconds.map((second) => paidScoreOf(table, both(first, second))));
    const outcome = await Promise.resolve(game)
      .then(solve)
      .catch((error) => error);
    const gains = (score) => score === Infinity || (seats === 2 && score === -Infinity);
    const gainsFrom = (from) =>
      firsts.some((first) => seconds.some((second) => gains(paidScoreOf(table, both(first, second), from))));
    expect(!outcome.code || (outcome.code === 'unsolvable' && [...table.keys()].some(gainsFrom)), `seed ${seed}`).toBe(
      true,
    );
    if (outcome.code) {
      seen.refused++;
      continue;
    }
    // A gain too slight to tell from rounding need not be refused, but then the bounds must still hold.
    const value = Math.max(...scores.map((row) => Math.min(...row)));
    if (value === -Infinity) seen.endless++;

    for (let maxStates = scores.flat().some(gains) ? table.length : 1; maxStates <= table.length; maxStates++) {
      const where = `seed ${seed}, ${maxStates} states`;
      const { score, converged, policy, advise } = solve(game, { maxStates });
      expect([atMost(score.lower, value), atMost(value, score.upper)], where).toEqual([true, true]);
      const picks = table.map((_, at) => policy({ at, purse: 0 }).pick);
      const own = picks.map((pick, at) => (table[at].seat === 0 ? pick : null));
      const sure = Math.min(...seconds.map((second) => paidScoreOf(table, both(own, second))));
      expect(atMost(score.lower, sure), where).toBe(true);
      if (maxStates < table.length) continue;
      // A score of billions cannot be had to nine decimals.
      seen[converged || score.upper - score.lower < 1e-12 * Math.abs(value) ? 'converged' : 'apart']++;
      const advised = advise({ at: 0, purse: 110 })[0].score;
      expect(table[0].seat === 0 ? atMost(advised.lower, value + 100) : atMost(value + 100, advised.upper), where).toBe(
        true,
      );
      expect(!converged || atMost(value + 100 - 1e-8, advised.lower), where).toBe(true);
    }
  }
  expect([seen.refused > 3, seen.endless > 0 || seats === 2, seen.apart < seen.converged / 20]).toEqual([
    true,
    true,
    true,
  ]);
});
