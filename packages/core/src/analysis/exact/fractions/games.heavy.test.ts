// Fractions of larger games, against published values.
import { expect, it } from 'vitest';
import { chutesAndLadders, firstAction, shutTheBox, toy } from '../../../../../../test/known-games.js';
import { toNumber } from '../../../../../../test/rationals.js';
import { variant } from '../../../../../../test/variant.js';
import { dragon, policies } from '../../../games/dragon/index.js';
import { evaluate, solve } from '../../index.js';

const fractions = true;
const numberOf = (fraction) => toNumber(fraction.split('/').map(BigInt));

it('solves Shut the Box', () => {
  expect(solve(shutTheBox, { fractions }).fraction).toBe('466473281/6530347008');
});

it("solves Yahtzee's Chance box", () => {
  const chance = toy(null, {
    scoreRange: [5, 30],
    setup: ({ dice }) => ({ faces: dice.pool(5, 6), rolls: 1 }),
    actions: () => Array.from({ length: 32 }, (_, kept) => kept),
    apply(state, kept, { dice }) {
      const faces = state.faces.filter((_, at) => kept & (1 << at));
      if (faces.length < 5) faces.push(...dice.pool(5 - faces.length, 6));
      Object.assign(state, { faces: faces.sort(), rolls: state.rolls + 1 });
    },
    outcome: ({ faces, rolls }) => (rolls === 3 ? { result: 'scored', scores: [faces.reduce((a, b) => a + b)] } : null),
  });
  expect(solve(chance, { fractions }).fraction).toBe('70/3');
});

it('counts the turns of Chutes and Ladders as a cost', () => {
  const game = variant(chutesAndLadders, ({ apply }) => ({
    scoreRange: [-Infinity, 0],
    setup: () => ({ square: 0, turns: 0 }),
    apply(state, action, turn) {
      apply(state, action, turn);
      state.turns++;
    },
    outcome: ({ square, turns }) => (square === 100 ? { result: 'won', scores: [-turns] } : null),
    earned: ({ turns }) => [-turns],
    key: ({ square }) => square,
  }));
  expect(numberOf(solve(game, { fractions }).fraction)).toBeCloseTo(-39.225122, 6);
});

it('evaluates the dragon', () => {
  expect(numberOf(evaluate(dragon, policies.attack, { fractions }).fractions.score)).toBeCloseTo(
    0.1942322703624074,
    14,
  );
});

it('gives up on a game with no last state, and keeps its bounds', () => {
  const game = toy(
    { tails: 0 },
    {
      apply: (state, _, { dice }) => void (dice.chance(1, 2) ? (state.end = 'won') : state.tails++),
    },
  );
  expect(evaluate(game, firstAction, { fractions })).toMatchObject({
    fractions: null,
    converged: true,
    warnings: [expect.stringContaining('100000 states')],
  });
});
