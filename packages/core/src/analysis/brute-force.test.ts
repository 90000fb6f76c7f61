// Small random games, full of cycles and free loops, against a check that tries every pair of strategies.
import { expect, it } from 'vitest';
import { toy } from '../../../../test/known-games.js';
import { createRng, roll } from '../index.js';
import { evaluate, solve } from './index.js';

const ENDS = [-2, 0.5, 3];
const [MIN, MAX] = [-2, 3];

/** Node `n` has a seat and choices; a choice has targets with weights. A target below 0 is an end. */
function randomTable(dice, seats) {
  const size = dice.int(2, 5);
  const target = () => (dice.chance(1, 5) ? dice.int(-3, -1) : dice.int(0, size - 1));
  const choice = () =>
    Array.from({ length: dice.pick([1, 1, 2, 3]) }, () => ({ to: target(), weight: dice.pick([1, 2, 3, 700]) }));
  return Array.from({ length: size }, () => ({
    seat: dice.int(0, seats - 1),
    choices: Array.from({ length: dice.int(1, 3) }, choice),
  }));
}

function gameOf(table, seats) {
  return toy(
    { at: 0 },
    {
      seats,
      scoreRange: [MIN, MAX],
      actor: ({ at }) => table[at].seat,
      actions: ({ at }) => [...table[at].choices.keys()],
      apply(state, action, { dice }) {
        const edges = table[state.at].choices[action];
        state.at = edges[dice.weighted(edges.map(({ weight }) => weight))].to;
      },
      outcome: ({ at }) =>
        at < 0 ? { result: `end ${at}`, scores: [ENDS.at(at), 1 - ENDS.at(at)].slice(0, seats) } : null,
    },
  );
}

/** The score when node `n` always takes `picks[n]`, from the transition matrix squared 60 times. */
function scoreOf(table, picks, endless) {
  const size = table.length + ENDS.length;
  let matrix = Array.from({ length: size }, (_, from) => {
    const row = Array(size).fill(0);
    for (const { to, weight } of table[from]?.choices[picks[from]] ?? [{ to: from, weight: 1 }])
      row[(to + size) % size] += weight;
    return row;
  });
  for (let times = 0; times < 60; times++) {
    const rows = matrix.map((row) => row.map((cell) => cell / row.reduce((a, b) => a + b)));
    matrix = rows.map((row) => row.map((_, to) => row.reduce((sum, cell, via) => sum + cell * rows[via][to], 0)));
  }
  return matrix[0].reduce((sum, chance, to) => sum + chance * (ENDS[to - table.length] ?? endless), 0);
}

const strategiesOf = (table, seat) =>
  table.reduce(
    (sofar, node) =>
      sofar.flatMap((picks) =>
        (node.seat === seat ? [...node.choices.keys()] : [null]).map((pick) => [...picks, pick]),
      ),
    [[]],
  );

it.each([1, 2])('with %i seat(s), the bounds are the value, and the policy gets it', (seats) => {
  let apart = 0;
  for (let seed = 0; seed < 120; seed++) {
    const [table] = roll(createRng(seed), (dice) => randomTable(dice, seats));
    const both = (first, second) => first.map((pick, at) => pick ?? second[at]);
    const worst = (first, endless) =>
      Math.min(...strategiesOf(table, 1).map((second) => scoreOf(table, both(first, second), endless)));
    const value = (endless) => Math.max(...strategiesOf(table, 0).map((first) => worst(first, endless)));
    const [lower, upper] = seats === 1 ? Array(2).fill(value(MIN)) : [value(MIN), value(MAX)];

    const game = gameOf(table, seats);
    const { score, converged, policy } = solve(game);
    expect(score, `seed ${seed}`).toEqual({ lower: expect.closeTo(lower, 8), upper: expect.closeTo(upper, 8) });
    expect(score.lower).toBeLessThanOrEqual(lower + 1e-11);
    expect(score.upper).toBeGreaterThanOrEqual(upper - 1e-11);
    expect(converged).toBe(upper - lower < 1e-9);

    const picksOf = (seat) => table.map((node, at) => (node.seat === seat ? policy({ at }) : null));
    expect(worst(picksOf(0), MIN), `seed ${seed}`).toBeCloseTo(lower, 8);
    const conceded = strategiesOf(table, 0).map((first) =>
      scoreOf(table, both(first, picksOf(1)), seats === 1 ? MIN : MAX),
    );
    expect(Math.max(...conceded), `seed ${seed}`).toBeCloseTo(upper, 8);

    const played = evaluate(game, policy).score;
    expect(played.lower).toBeGreaterThan(lower - 1e-8);
    expect(played.upper).toBeLessThan(upper + 1e-8);
    if (!converged) apart++;
  }
  expect(apart > 10).toBe(seats === 2);
});
