// Fractions of random games, against a solver that tries every pair of strategies.
import { expect, it } from 'vitest';
import {
  both,
  gameOf,
  MAX,
  MIN,
  paidScoreOf,
  payingGameOf,
  randomPayingTable,
  randomTable,
  responseTo,
  scoreOf,
  strategiesOf,
} from '../../../../../../test/random-games.js';
import { isLess, plus, ratio, solveSystem } from '../../../../../../test/rationals.js';
import { variant } from '../../../../../../test/variant.js';
import { createRng, roll } from '../../../index.js';
import { evaluate, solve } from '../../index.js';

const SEEDS = Number(process.env.SEEDS ?? 150);
const fractions = true;
const textOf = (fraction) => fraction.join('/').replace(/\/1$/, '');
const tables = (make) => Array.from({ length: SEEDS }, (_, seed) => roll(createRng(seed), make)[0]).entries();

const bestOf = (table, endless) =>
  strategiesOf(table, 0)
    .map((picks) => responseTo(table, picks, 1, endless))
    .reduce((best, score) => (isLess(best, score) ? score : best));

/** The score that holds whatever endless play is worth, if there is one. */
function agreed(endless, scoreIf) {
  const [first, ...others] = endless.map((worth) => textOf(scoreIf(worth)));
  return others.every((other) => other === first) ? first : null;
}

// No chance in these games is small enough to hide a score of this size, so it stands for one without limit.
const HUGE = 10n ** 150n;

it.each([
  [1, [MIN, MAX], [MIN]],
  [2, [MIN, MAX], [MIN, MAX]],
  [1, [-Infinity, Infinity], [-HUGE, -2n * HUGE]],
  [2, [-Infinity, Infinity], [-HUGE, HUGE]],
])('with %i seat(s) and the range %o, the fractions are the same', (seats, scoreRange, endless) => {
  let proved = 0;
  for (const [seed, table] of tables((dice) => randomTable(dice, seats, 4))) {
    const game = variant(gameOf(table, seats), () => ({ scoreRange }));
    const { fraction } = solve(game, { fractions });
    expect(fraction, `seed ${seed}`).toBe(agreed(endless, (worth) => bestOf(table, worth)));
    if (fraction !== null) proved++;

    const picks = table.map(({ choices }) => seed % choices.length);
    const played = evaluate(game, ({ at }) => ({ pick: picks[at] }), { fractions }).fractions;
    expect(played && played.score, `seed ${seed}`).toBe(agreed(endless, (worth) => scoreOf(table, picks, worth)));
  }
  expect(proved).toBeGreaterThan(SEEDS / 4);
});

/** The exact score of picks under which every loop is free, with each edge's reward paid on the way. Else `null`. */
function paidFractionOf(table, picks) {
  const edgesOf = (node) => table[node].choices[picks[node]];
  const pays = (node, depth) =>
    depth > 0 && edgesOf(node).some(({ to, reward }) => to < 0 || reward !== 0 || pays(to, depth - 1));
  const reached = new Set([0]);
  for (const node of reached) for (const { to } of edgesOf(node)) if (to >= 0) reached.add(to);
  const stops = (node, depth) =>
    node < 0 || !pays(node, table.length) || (depth > 0 && edgesOf(node).some(({ to }) => stops(to, depth - 1)));
  if (![...reached].every((node) => stops(node, table.length))) return null;
  const rows = table.map((_, node) => {
    const row = Array.from({ length: table.length + 1 }, (_, at) => BigInt(at === node));
    if (!reached.has(node) || !pays(node, table.length)) return row;
    row[node] = 0n;
    for (const { to, weight, reward } of edgesOf(node)) {
      row[node] += BigInt(weight);
      row[table.length] += BigInt(weight) * BigInt(reward + (to < 0 ? [-2, 1, 3].at(to) : 0));
      if (to >= 0) row[to] -= BigInt(weight);
    }
    return row;
  });
  return plus(solveSystem(rows.map((row) => row.map((cell) => ratio(cell))))[0], ratio(10));
}

it.each([1, 2])('with %i seat(s) and rewards, the fractions are the same', (seats) => {
  const seen = { proved: 0, endless: 0 };
  for (const [seed, table] of tables((dice) => randomPayingTable(dice, seats))) {
    const plays = strategiesOf(table, 0).map((first) => strategiesOf(table, 1).map((second) => both(first, second)));
    const rough = plays.map((row) => row.map((picks) => paidScoreOf(table, picks)));
    // `solve` refuses a cycle that gains.
    const gains = (score) => score === Infinity || (seats === 2 && score === -Infinity);
    if (table.some((_, from) => plays.flat().some((picks) => gains(paidScoreOf(table, picks, from))))) continue;
    const extreme = (scores, highest) =>
      scores.reduce((best, score) => (isLess(best, score) === highest ? score : best));
    const sure = plays
      .filter((_, at) => !rough[at].includes(-Infinity))
      .map((row) => row.map((picks) => paidFractionOf(table, picks)));
    // Gains and costs cancel round some cycle, and the score swings.
    if (sure.flat().includes(null)) continue;
    const expected =
      sure.length > 0
        ? textOf(
            extreme(
              sure.map((row) => extreme(row, false)),
              true,
            ),
          )
        : null;
    expect(solve(payingGameOf(table, seats), { fractions }).fraction, `seed ${seed}`).toBe(expected);
    seen[expected === null ? 'endless' : 'proved']++;
  }
  expect([seen.proved > SEEDS / 3, seen.endless > 0]).toEqual([true, seats === 1]);
});
