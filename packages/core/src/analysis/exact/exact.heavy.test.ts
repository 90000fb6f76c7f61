import { describe, expect, it } from 'vitest';
import { code } from '../../../../../test/errors.js';
import { around, UNDER_A_POLICY } from '../../../../../test/exact-values.js';
import { lake, longShot, ruin, toy } from '../../../../../test/known-games.js';
import { evaluate, solve, transitions } from '../index.js';

describe('transitions', () => {
  it.each([
    [
      (dice) => {
        while (dice.int(1, 6, 'reroll') === 6);
      },
      /'reroll', int\(1, 6\).*step of its own/,
    ],
    [(dice) => dice.shuffle([...Array(52).keys()], 'deck'), /'deck', shuffle\(52 items\).*take or deal/],
    [(dice) => dice.deal([...Array(47).keys()], 5), /deal\(47 items, 5\).*Deal fewer cards in a step/],
    [(dice) => dice.int(1, 1e7), /int\(1, 10000000\).*only the results that the rules tell apart/],
    [(dice) => Array.from({ length: 30 }, () => dice.int(1, 6, 'volley')), /'volley'.*sum/],
  ])('names the draw that has too many branches: %#', (draw, message) => {
    expect(() => transitions(toy({}, { apply: (_state, _action, { dice }) => void draw(dice) }), {}, 'go')).toThrow(
      code('too-many-branches', message),
    );
  });
});

describe('evaluate', () => {
  it.each(UNDER_A_POLICY)('%s', (_, game, policy, value) =>
    expect(evaluate(game, policy)).toMatchObject(around(value)),
  );
});

describe('solve', () => {
  it.each([
    ["a fair gambler's ruin to 50,000", ruin(10_000, 50_000), 0.2],
    ['the same with bets that all tie, one of them free', ruin(400, 2000, [0, 1, 2, 5]), 0.2],
    ['a chain that takes 2^200 steps', longShot(200), 0.7],
    ['a large lake with no hole', lake([...Array(39).fill('F'.repeat(40)), `${'F'.repeat(39)}G`]), 1],
  ])('is not fooled by %s', (_, game, value) => {
    const solution = solve(game);
    expect(solution).toMatchObject(around(value));
    expect(evaluate(game, solution.policy)).toMatchObject(around(value));
  });

  it('keeps honest bounds where the way out is too unlikely for a number', () => {
    const { lower, upper } = solve(longShot(1500)).score;
    expect([lower <= 0.7 + 1e-12, upper >= 0.7 - 1e-12]).toEqual([true, true]);
  });
});
