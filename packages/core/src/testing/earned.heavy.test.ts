import { expect, it } from 'vitest';
import * as z from 'zod';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { defineGame } from '../index.js';
import { LAWS } from '../runner/laws.js';

/** Three turns of dice, in tenths so that sums are rounded. A wild die is rolled again on a 4, without limit. */
const gameWith = (changes) =>
  defineGame({
    id: 'tenths',
    version: 1,
    state: z.any(),
    action: z.enum(['pair', 'wild']),
    scoreRange: [-Infinity, Infinity],
    setup: () => ({ turn: 0, score: 0 }),
    actions: () => ['pair', 'wild'],
    apply(state, action, { dice }) {
      state.turn++;
      if (action === 'pair') state.score += dice.pool(2, 4)[0] / 10 - 0.3;
      else while (dice.int(1, 4) === 4) state.score += 0.7;
    },
    outcome: ({ turn, score }) => (turn < 3 ? null : { result: score > 0 ? 'up' : 'down', scores: [score] }),
    earned: ({ score }) => [score],
    key: ({ turn }) => turn,
    ...changes,
  });
const options = { runs: 20 };
const ending = (scoreOf) => ({
  outcome: ({ turn, score }) => (turn < 3 ? null : { result: 'over', scores: [scoreOf(score)] }),
});

it('passes a running score that the key leaves out, with no limit and a loop that rerolls', () => {
  expect(failureOf(gameWith({}), options)).toMatchObject({ cutOff: 0, warnings: [] });
});

it.each([
  ['a key that leaves the score out with no earned', { earned: undefined }, LAWS.key],
  ['half of the score', { earned: ({ score }) => [score / 2] }, LAWS.key],
  ['a bonus that depends on the score', ending((score) => (score > 0.15 ? score + 1 : score)), LAWS.key],
  ['a number for a list', { earned: ({ score }) => score, key: undefined }, LAWS.scores],
  ['NaN late in the game', { earned: ({ turn }) => [turn === 2 ? NaN : 0], key: undefined }, LAWS.scores],
  ['an earned that throws', { earned: ({ turn, none }) => [turn === 3 ? none.score : 0] }, LAWS.noThrow],
  ['an earned that is random', { earned: () => [Math.random()], key: undefined }, LAWS.deterministic],
  ['an infinite score', { ...ending(() => Infinity), key: undefined }, LAWS.scores],
])('finds %s', (_, changes, law) => {
  const failure = failureOf(gameWith(changes), options);
  expect(failure.law).toBe(law);
  expect(() => runPasted(failure, gameWith(changes), options)).toThrow(expect.objectContaining({ law }));
});
