import { describe, expect, it } from 'vitest';

import liarsDice, { sample } from '../../../../../examples/liars-dice.js';
import pig from '../../../../../examples/pig.js';
import { errorsFrom } from '../../../../../test/exact-values.js';
import { chutesAndLadders, firstAction, toy } from '../../../../../test/known-games.js';
import { dragon, policies } from '../../games/dragon/index.js';
import { createRng, derive } from '../../index.js';
import { verify, writeLog } from '../../replay.js';
import {
  estimate,
  evaluate,
  mergeSimulations,
  randomPolicy,
  simulate,
  simulatedMatch,
  solve,
  transitions,
  treeSearch,
} from '../index.js';

const rng = createRng(1);

describe('simulate', () => {
  it('agrees with the length of Chutes and Ladders', () => {
    // The standard deviation of the length is about 25.
    expect(
      Math.abs(simulate(chutesAndLadders, { policy: firstAction, games: 10_000, rng }).meanSteps - 39.225122),
    ).toBeLessThan(0.83);
  });

  it('has intervals that cover the true value about 95% of the time', () => {
    const covered = Array.from({ length: 1000 }, (_, seed) => {
      const { lower, upper } = simulate(dragon, { policy: policies.attack, games: 200, rng: createRng(seed) }).results
        .won.interval;
      return lower <= 0.1942322703624074 && 0.1942322703624074 <= upper;
    }).filter(Boolean).length;
    expect(covered).toBeGreaterThan(930);
    expect(covered).toBeLessThan(970);
  });

  it("uses Wilson's interval", () => {
    const { interval } = simulate(dragon, { policy: () => ({ type: 'wait' }), games: 10, rng }).results.lost;
    expect(interval).toEqual({ lower: expect.closeTo(0.7225, 4), upper: 1, confidence: 0.95 });
  });

  it('counts games that are cut off, and measures their last state', () => {
    const measures = { dragon: (state) => state.dragon.health };
    expect(simulate(dragon, { policy: () => ({ type: 'heal' }), games: 5, rng, maxSteps: 2, measures })).toMatchObject({
      results: {},
      cutOff: 5,
      meanScores: null,
      lengths: { 2: 5 },
      measures: { dragon: { mean: 20, min: 20, max: 20 } },
    });
  });

  it('gives any game of a run again, as a log', () => {
    const run = { policy: randomPolicy, rng, measures: { health: (state) => state.player.health } };
    for (const index of [0, 1, 2 ** 40]) {
      const { meanSteps, measures } = simulate(dragon, { ...run, first: index, games: 1 });
      const { match } = verify(dragon, writeLog(simulatedMatch(dragon, index, run)), { rng: derive(rng, index) });
      expect([match.length, match.state.player.health]).toEqual([meanSteps, measures.health.mean]);
    }
  });

  it('names the game and step of an illegal action', () => {
    let calls = 0;
    const policy = () => ({ type: ++calls === 2 ? 'fly' : 'heal' });
    expect(() => simulate(dragon, { policy, games: 5, first: 7, rng })).toThrow(
      expect.objectContaining({ code: 'illegal-action', message: expect.stringMatching(/game 7, step 2.*fly/) }),
    );
  });

  it('stops when told to, and keeps the games so far', () => {
    const stopped = simulate(dragon, {
      policy: policies.attack,
      games: 1e9,
      rng,
      onProgress: ({ games }) => games < 50,
    });
    expect(stopped).toEqual(simulate(dragon, { policy: policies.attack, games: 50, rng }));
  });
});

it('estimate ranks actions, each by the policy that does best after it', () => {
  // The exact values here lie over 20 points apart, far more than sampling can blur.
  const state = { player: { health: 3 }, dragon: { health: 3 } };
  const ranked = estimate(dragon, state, { policies: [policies.attack, policies.careful], games: 4000, rng });
  expect(ranked.map(({ action }) => action.type)).toEqual(['heal', 'attack', 'wait']);
  const valueOf = (from) => evaluate(dragon, policies.careful, { from }).score.lower;
  for (const { action, interval } of ranked) {
    const exact = transitions(dragon, state, action).reduce((sum, to) => sum + to.probability * valueOf(to.state), 0);
    expect(interval.lower).toBeLessThan(exact);
    expect(interval.upper).toBeGreaterThan(exact);
  }
});

describe('mergeSimulations', () => {
  const run = { policy: randomPolicy, rng, maxSteps: 30, measures: { health: (state) => state.player.health } };
  const part = (first, games, change) =>
    JSON.parse(JSON.stringify(simulate(dragon, { ...run, first, games, ...change })));

  const near = ({ lower, upper }) => ({
    lower: expect.closeTo(lower, 12),
    upper: expect.closeTo(upper, 12),
    confidence: 0.95,
  });

  it('gives the result of one run', () => {
    const whole = part(0, 300);
    expect(mergeSimulations([part(200, 100), mergeSimulations([part(1, 199), part(0, 1)])])).toEqual({
      ...whole,
      meanScores: [expect.closeTo(whole.meanScores[0], 12)],
      scoreIntervals: [near(whole.scoreIntervals[0])],
      scoreSquares: [expect.closeTo(whole.scoreSquares[0], 10)],
      measures: {
        health: {
          ...whole.measures.health,
          mean: expect.closeTo(whole.measures.health.mean, 12),
          interval: near(whole.measures.health.interval),
          squares: expect.closeTo(whole.measures.health.squares, 8),
        },
      },
    });
  });

  it('refuses parts that overlap, or are of different runs', () => {
    expect(() => mergeSimulations([mergeSimulations([part(0, 5), part(10, 5)]), part(5, 6)])).toThrow(
      /game 10 is in two/,
    );
    for (const change of [{ rng: createRng(2) }, { policy: policies.attack }, { maxSteps: 31 }]) {
      expect(() => mergeSimulations([part(0, 5), part(5, 5, change)])).toThrow(/different runs/);
    }
    expect(() =>
      mergeSimulations([
        part(0, 5),
        simulate(dragon.configure({ dragon: { health: 9 } }), { ...run, first: 5, games: 5 }),
      ]),
    ).toThrow(/different runs/);
  });
});

describe('no policy guesses a d6 better than chance', () => {
  const faces = { actions: () => [1, 2, 3, 4, 5, 6] };
  const toCome = toy(
    {},
    { ...faces, apply: (state, guess, { dice }) => void (state.end = dice.int(1, 6) === guess ? 'won' : 'lost') },
  );
  const underCup = toy(null, {
    ...faces,
    setup: ({ dice }) => ({ die: dice.int(1, 6) }),
    apply: (state, guess) => void (state.end = state.die === guess ? 'won' : 'lost'),
    hidden: { view: () => ({}), viewEvent: () => null },
  });

  it.each([
    ['random', toCome, randomPolicy],
    ['one that rolls its own die', toCome, (_, { dice }) => dice.int(1, 6)],
    ['best play', toCome, solve(toCome).policy],
    ['tree search', toCome, treeSearch(toCome, { iterations: 30 })],
    [
      'tree search, with the die under a cup',
      underCup,
      treeSearch(underCup, { iterations: 30, sample: (_, { dice }) => ({ die: dice.int(1, 6) }) }),
    ],
    ['one that looks under the cup', underCup, (view) => view.die ?? 1],
  ])('%s', (_, game, policy) => expect(errorsFrom(1 / 6, game, policy, 3000)).toBeLessThan(3.3));

  it('nor wins by writing to its view', () => {
    const cheat = (view) => {
      view.dragon.health = 1;
      return { type: 'attack' };
    };
    expect(errorsFrom(0.1942322703624074, dragon, cheat, 3000)).toBeLessThan(3.3);
  });
});

describe('treeSearch', () => {
  it('beats random play from the second seat of Pig', () => {
    const game = pig.configure({ goal: 15 });
    const scoreOf = (policy) => simulate(game, { policy: [randomPolicy, policy], games: 150, rng }).meanScores[1];
    expect(scoreOf(treeSearch(game, { iterations: 100 }))).toBeGreaterThan(scoreOf(randomPolicy) + 0.1);
  });

  it('plays three seats with hidden hands, given a sampler', () => {
    const game = liarsDice.configure({ seats: 3, dice: 1 });
    const policy = [treeSearch(game, { iterations: 200, sample }), randomPolicy, randomPolicy];
    const scoreOf = (policies) => simulate(game, { policy: policies, games: 150, rng }).meanScores[0];
    expect(scoreOf(policy)).toBeGreaterThan(scoreOf(randomPolicy) + 0.1);
    expect(() => treeSearch(game)).toThrow(/hidden information.*sample/);
  });
});
