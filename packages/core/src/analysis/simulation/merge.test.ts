import { readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { dragon } from '../../games/dragon/index.js';
import { createRng } from '../../index.js';
import { mergeSimulations, simulate } from '../index.js';

const run = { rng: createRng(1), policy: () => ({ type: 'attack' }), games: 20 };
const rebuilt = (_view) => ({ type: 'attack' });
const mergeWith = (change, both = {}, game = dragon) =>
  mergeSimulations([simulate(dragon, { ...run, ...both }), simulate(game, { ...run, ...both, first: 20, ...change })]);

describe('the identity of a run', () => {
  it('is its name in place of its source, if it has one', () => {
    expect(() => mergeWith({ policy: rebuilt })).toThrow(/source text of the policy.*runName/);
    expect(mergeWith({ policy: rebuilt }, { runName: 'a' }).results).toEqual(
      simulate(dragon, { ...run, games: 40 }).results,
    );
  });

  it.each([
    [{ runName: 'b' }, 'runName ("a" and "b").'],
    [{ runName: undefined }, 'runName ("a" and null).'],
    [{ rng: createRng(2) }, 'the seed (rng).'],
    [{ maxSteps: 9 }, 'maxSteps (10000 and 9).'],
    [{ from: { player: { health: 3 }, dragon: { health: 3 } } }, 'the starting state (from).'],
    [{ measures: { one: () => 1 } }, 'measures ([] and ["one"]).'],
    [{ groupBy: () => 'all' }, 'grouped (false and true).'],
    [{}, 'the config.', dragon.configure({ dragon: { health: 9 } })],
  ])('has pieces, and a refusal names the one that differs: %#', (change, piece, game = dragon) => {
    expect(() => mergeWith(change, { runName: 'a' }, game)).toThrow(`different runs. They differ in ${piece}`);
  });
});

describe('results saved by 0.1.0', () => {
  const path = new URL('../../../../../test/golden/dragon-simulations-measured.json', import.meta.url);
  const parts = JSON.parse(readFileSync(path, 'utf8'));
  // These have the source text that they had when the results were saved, however this file is compiled.
  const withSource = (parameters, body) =>
    Object.assign(compileFunction(body, parameters), {
      toString: () => `function anonymous(${parameters}\n) {\n${body}\n}`,
    });
  const same = {
    ...run,
    policy: withSource([], "return { type: 'attack' }"),
    measures: { health: withSource(['state'], 'return state.player.health') },
  };

  it.each([
    ['each other', 100, []],
    ['a new part', 120, [simulate(dragon, { ...same, first: 100 })]],
  ])('merge with %s, and give no intervals for means', (_, games, more) => {
    const whole = simulate(dragon, { ...same, games });
    expect(mergeSimulations([...more, ...parts])).toMatchObject({
      run: whole.run,
      results: whole.results,
      meanScores: [expect.closeTo(whole.meanScores[0], 12)],
      scoreIntervals: null,
      measures: { health: { mean: expect.closeTo(whole.measures.health.mean, 12), interval: null } },
    });
  });
});

it.each([
  [{ games: 21 }, 'ranges'],
  [{ cutOff: 1 }, 'results'],
  [{ lengths: { 3: 20 } }, 'meanSteps'],
  [{ lengths: undefined }, 'lengths'],
  [{ meanScores: ['1'] }, 'meanScores.0'],
  [{ meanScores: null }, 'meanScores'],
  [{ scoreSquares: [-1] }, 'scoreSquares.0'],
  [{ groups: { some: {} } }, 'the group "some"'],
])('a part with %j is refused as damaged', (damage, cause) => {
  const parts = [simulate(dragon, run), { ...simulate(dragon, { ...run, first: 20 }), ...damage }];
  expect(() => mergeSimulations(parts)).toThrow(new RegExp(`^parts\\[1\\] is damaged: .*${cause}`));
});
