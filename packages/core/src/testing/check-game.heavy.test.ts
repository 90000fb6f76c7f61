import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import liarsDice, { secrets } from '../../../../examples/liars-dice.js';
import pig from '../../../../examples/pig.js';
import { after, noDeadStrike, undead } from '../../../../test/dragon-bugs.js';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { CheckFailure, checkGame } from './index.js';

describe('a correct game raises no alarm', () => {
  const shared = { n: 0 };
  const loose = { state: z.any(), event: undefined };
  it.each([
    ['Pig', pig],
    [
      "Liar's Dice",
      liarsDice,
      {
        secrets,
        configs: fc.record({ seats: fc.integer({ min: 2, max: 4 }), dice: fc.integer({ min: 1, max: 5 }) }),
        runs: 100,
      },
    ],
    [
      'a loop that rerolls either extreme',
      after((_, { dice }) => {
        while ([1, 6].includes(dice.int(1, 6)));
      }),
    ],
    [
      'a config object left in the state',
      after((state, { config }) => (state.claw ? state.claw.max++ : (state.claw = config.dragon.claw)), loose),
    ],
    [
      'one object in two places',
      after((state) => (state.a ? state.a.n++ : Object.assign(state, { a: shared, b: shared })), loose),
    ],
    [
      'a shuffled draft',
      after(
        (state, { dice }) => (state.deck = dice.shuffle(state.deck ?? [{ n: 1 }, { n: 2 }, { n: 3 }]))[0].n++,
        loose,
      ),
    ],
    [
      'a key that sorts a hand',
      after((state, { dice }) => (state.hand = [dice.pick(state.hand ?? [1]), dice.int(1, 2)]), {
        ...loose,
        key: (state) => ({ ...state, hand: state.hand ? [...state.hand].sort((a, b) => a - b) : null }),
      }),
      { runs: 40 },
    ],
  ])('%s', (_, game, options) => expect(checkGame(game, options).runs).toBe(options?.runs ?? 300));
});

it('"a dead dragon still strikes" shrinks to within a step of the shortest game, 3 steps, for 9 seeds in 10', () => {
  const lengths = Array.from({ length: 30 }, (_, seed) => failureOf(undead, { ...noDeadStrike, seed }).steps.length);
  expect(lengths.filter((length) => length <= 4).length).toBeGreaterThanOrEqual(27);
});

it('finds an endless reroll with the default options, and its regression test fails too', () => {
  const game = after((_, { dice }) => {
    while (dice.int(1, 6) < 7);
  });
  const failure = failureOf(game);
  expect(failure).toBeInstanceOf(CheckFailure);
  expect(failure.law).toBe('a step ends');
  expect(failure.message).toContain('"a step ends"');
  expect(failure.message).toContain('seed 1');
  expect(() => runPasted(failure, game)).toThrow(expect.objectContaining({ law: 'a step ends' }));
});
