import * as fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import * as z from 'zod';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { dragon } from '../games/dragon/index.js';
import { defineGame } from '../index.js';
import { checkGame, checkInit, checkStep, playthroughs, scriptedInit } from './index.js';

const { state } = scriptedInit(dragon, []);
const step = (options) => checkStep(dragon, state, { type: 'attack' }, [], options);
const CHECKS = {
  checkGame: (options) => checkGame(dragon, options),
  checkInit: (options) => checkInit(dragon, [], options),
  step,
};
const refusal = (message) =>
  expect.objectContaining({ code: 'invalid-argument', message: expect.stringMatching(message) });

describe.each(Object.entries(CHECKS))('%s', (_, check) => {
  it.each([
    [null, /must be an object/],
    [{ invariant: { never: () => false } }, /Did you mean invariants/],
    [{ stepInvariant: { never: () => false } }, /Did you mean stepInvariants/],
    [{ secret: () => [] }, /Did you mean secrets/],
    [{ invariants: () => false }, /invariants must be an object of functions/],
    [{ secrets: ['player'] }, /secrets must be a function/],
    [{ secrets: () => 'player' }, /list of paths/],
    [{ reveals: true }, /reveals must be a function/],
    [{ invariants: { late: async () => false } }, /"late" returned a promise/],
  ])('refuses %j', (options, message) => expect(() => check(options)).toThrow(refusal(message)));

  it('ignores the options of other functions, and stray ones', () => {
    expect(() => check({ runs: 1, maxStates: 5, config: {}, colour: 'red' })).not.toThrow();
  });
});

it.each([
  [() => step({ stepInvariants: { late: async () => false } }), /"late" returned a promise/],
  [() => checkGame(dragon, { configs: [{}] }), /configs must be a fast-check arbitrary/],
  [() => checkGame(dragon, { seed: '1' }), /seed must be an integer/],
  [() => checkInit(dragon, {}), /draws must be an array/],
  [() => playthroughs(dragon, { maxsteps: 1 }), /Did you mean maxSteps/],
  [() => playthroughs(dragon, { policy: 'attack' }), /policy must be a function/],
])('refuses a bad argument: %#', (call, message) => expect(call).toThrow(refusal(message)));

describe("fast-check's global settings", () => {
  afterEach(fc.resetConfigureGlobal);
  const expected = checkGame(dragon, { runs: 5 });

  it.each([
    { randomType: 'mersenne' },
    { interruptAfterTimeLimit: 0 },
    { skipAllAfterTimeLimit: 0 },
    { examples: [[{ overrides: {} }, 7]] },
    { path: '3' },
    { asyncBeforeEach: async () => {} },
  ])('change nothing, and are left as they were: %j', (settings) => {
    fc.configureGlobal(settings);
    expect(checkGame(dragon, { runs: 5 })).toEqual(expected);
    expect(() => checkGame(dragon, { invariants: { never: () => false } })).toThrow(/never/);
    expect(fc.readConfigureGlobal()).toBe(settings);
  });
});

it('tells a failure as it was played, when the rules change their weights and reuse their listed action', () => {
  const listed = { turn: 0 };
  const game = defineGame({
    id: 'bag',
    version: 1,
    state: z.object({ bag: z.array(z.int()), turn: z.int() }),
    action: z.object({ turn: z.int() }),
    setup: () => ({ bag: [1, 1], turn: 0 }),
    actions: ({ turn }) => [Object.assign(listed, { turn })],
    apply(bagged, _, { dice }) {
      bagged.bag[dice.weighted(bagged.bag)]--;
      bagged.turn++;
    },
    outcome: ({ turn }) => (turn < 2 ? null : { result: 'empty', scores: [0] }),
    invariants: { 'a tile is left': ({ turn }) => turn < 2 },
  });
  const failure = failureOf(game);
  expect(failure.steps.map(({ action }) => action)).toEqual([{ turn: 0 }, { turn: 1 }]);
  expect(failure.message).toContain('draws weighted([1, 1])');
  expect(() => runPasted(failure, game)).toThrow(/a tile is left/);
});
