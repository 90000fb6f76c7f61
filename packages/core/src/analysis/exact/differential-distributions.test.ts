// Random games, full of cycles and long odds, against methods that share nothing with the tools.
import { expect, it } from 'vitest';
import { firstAction } from '../../../../../test/known-games.js';
import { gameOf, randomTable, scoreOf } from '../../../../../test/random-games.js';
import { firstUnknown, plus, ratio, times, toNumber } from '../../../../../test/rationals.js';
import { createRng, roll } from '../../index.js';
import { distribution, visits } from '../index.js';

const SEEDS = Number(process.env.SEEDS ?? 100);
const tables = Array.from({ length: SEEDS }, (_, seed) => roll(createRng(seed), (dice) => randomTable(dice, 2))[0]);
const chanceOf = ({ values }, wanted) => values.find(({ value }) => value === wanted)?.chance ?? 0;

/** The exact total of `gainOf` each step, if each has one chance in 10^130 to stop the game. */
function totalOf(table, gainOf) {
  const goesOn = ratio(10n ** 130n - 1n, 10n ** 130n);
  const rows = table.map(({ choices }, node) => {
    const row = Array.from({ length: table.length + 1 }, () => ratio(0));
    const add = (place, amount) => (row[place] = plus(row[place], amount));
    for (const { to, weight } of choices[0]) {
      add(node, ratio(weight));
      add(table.length, ratio(weight * gainOf(node, to)));
      if (to >= 0) add(to, times(ratio(-weight), goesOn));
    }
    return row;
  });
  return toNumber(firstUnknown(rows));
}

it('bounds the chance of each ending from below at every budget', () => {
  for (const [seed, table] of tables.entries()) {
    const exact = [-1, -2, -3].map((end) => totalOf(table, (_, to) => Number(to === end)));
    for (let maxStates = 1; maxStates <= table.length; maxStates++) {
      const found = distribution(gameOf(table, 2), firstAction, { of: ({ at }) => at, maxStates });
      const short = exact.map((chance, at) => chance - chanceOf(found, -1 - at));
      expect(Math.min(...short), `seed ${seed}`).toBeGreaterThan(-1e-12);
      expect(Math.max(...short), `seed ${seed}`).toBeLessThan((found.converged ? 1e-9 : found.missing) + 1e-12);
      expect(found.converged || maxStates < table.length, `seed ${seed}`).toBe(true);
    }
  }
});

it('finds the shares of visits, whether or not play ends', () => {
  let endless = 0;
  for (const [seed, table] of tables.entries()) {
    const totals = table.map((_, wanted) => totalOf(table, (node) => Number(node === wanted)));
    const length = totals.reduce((a, b) => a + b);
    if (length > 1e70) endless++;
    for (let maxStates = 1; maxStates <= table.length; maxStates++) {
      const found = visits(gameOf(table, 2), firstAction, { of: ({ at }) => at, maxStates });
      expect(found.converged || maxStates < table.length, `seed ${seed}`).toBe(true);
      if (!found.converged) continue;
      for (const [node, total] of totals.entries())
        expect(Math.abs(chanceOf(found, node) - total / length), `seed ${seed}`).toBeLessThan(1e-9);
    }
  }
  expect(endless / SEEDS).toSatisfy((part) => part > 0.2 && part < 0.8);
});

it('finds the chance of each length', () => {
  for (const [seed, wild] of tables.entries()) {
    const tame = (edges) => edges.map(({ to, weight }) => ({ to, weight: 1 + (weight % 3) }));
    const table = wild.map(({ seat, choices }) => ({ seat, choices: choices.map(tame) }));
    function endsIn(steps, node) {
      if (node < 0 || steps === 0) return Number(node < 0 && steps === 0);
      const edges = table[node].choices[0];
      const total = edges.reduce((sum, { weight }) => sum + weight, 0);
      return edges.reduce((sum, { to, weight }) => sum + (weight / total) * endsIn(steps - 1, to), 0);
    }
    const found = distribution(gameOf(table, 2), firstAction, { of: 'steps' });
    const [none, one] = [0, 1].map((endless) =>
      toNumber(
        scoreOf(
          table,
          table.map(() => 0),
          endless,
        ),
      ),
    );
    expect(found, `seed ${seed}`).toMatchObject({ converged: true, missing: expect.closeTo(one - none, 8) });
    for (let steps = 0; steps < 7; steps++)
      expect(chanceOf(found, steps), `seed ${seed}`).toBeCloseTo(endsIn(steps, 0), 13);
  }
});
