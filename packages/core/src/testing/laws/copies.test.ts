import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { failureOf, runPasted } from '../../../../../test/kit-failures.js';
import { defineGame } from '../../index.js';
import { checkGame } from '../index.js';

/** A game that runs the given steps in order. */
const running = (setup, steps, more = {}) =>
  defineGame({
    id: 'steps',
    version: 1,
    state: z.any(),
    action: z.literal('go'),
    actions: () => ['go'],
    setup: () => ({ ...setup(), at: 0 }),
    apply: (state) => void steps[state.at++](state),
    outcome: ({ at }) => (at < steps.length ? null : { result: 'over', scores: [0] }),
    ...more,
  });
const army = () => ({ units: [{ hp: 5 }], target: null });
const aim = (state) => (state.target = state.units[0]);
const hit = (state) => state.target.hp--;
const still = () => ({ speed: 0, heading: 0 });
const bounce = (state) => (state.speed = -state.speed);
const steer = (state) => (state.heading = Math.atan2(state.speed, -1));
const wait = () => {};
const TWICE = 'one object twice, at state.units[0] and state.target';
const ALIAS_LAW = 'no object that changes stands in two places';
const ZERO = 'state.speed is a negative zero';
const CARD = { power: 2 };

describe('what JSON cannot hold', () => {
  it.each([
    ['an object changed in the same step', running(army, [(state) => aim(state) && hit(state)]), ALIAS_LAW, TWICE],
    ['an object changed two steps later', running(army, [aim, wait, hit]), ALIAS_LAW, TWICE],
    ['a zero that only simulation negates', running(still, [bounce, wait, steer]), 'the two runners agree', ZERO],
    [
      'a zero whose sign decides the actions',
      running(still, [bounce, wait], {
        action: z.enum(['go', 'stop']),
        actions: ({ speed }) => (1 / speed > 0 ? ['go'] : ['stop']),
      }),
      'the two runners agree',
      ZERO,
    ],
    [
      'a zero that a save loses',
      running(() => ({ speed: -0 }), [wait, steer]),
      'a state behaves the same after JSON',
      ZERO,
    ],
    [
      'an object that a rule knows by identity',
      running(army, [aim, wait], { action: z.int(), actions: ({ units, target }) => [units.indexOf(target)] }),
      'a state behaves the same after JSON',
      TWICE,
    ],
    [
      'an instance of a class',
      running(
        () => ({
          hero: new (class Hero {
            hp = 3;
          })(),
        }),
        [wait],
      ),
      'states and events are JSON trees',
      'state.hero is an instance of Hero',
    ],
  ])('fails, and is named, where it matters: %s', (_, game, law, cause) => {
    const failure = failureOf(game);
    expect(failure).toMatchObject({ law, message: expect.stringContaining(cause) });
    expect(() => runPasted(failure, game)).toThrow(expect.objectContaining({ law }));
  });

  it.each([
    ['an object that never changes', running(army, [aim, wait]), TWICE],
    [
      'a constant of which one copy changes',
      running(
        () => ({ bag: [] }),
        [(state) => state.bag.push(CARD), (state) => state.bag.push(CARD), (state) => state.bag[0].power--],
      ),
      'state.bag[0] and state.bag[1]',
    ],
    ['an object that the setup puts in two places', running(() => ({ units: [CARD], target: CARD }), [wait]), TWICE],
    [
      'a constant pushed twice',
      running(() => ({ bag: [] }), [(state) => state.bag.push(CARD, CARD, CARD), wait]),
      'state.bag[0] and state.bag[1]',
    ],
    ['a zero whose sign is never read', running(still, [bounce, wait]), ZERO],
  ])('is a warning where every runner agrees: %s', (_, game, cause) => {
    expect(checkGame(game, { runs: 3 }).warnings).toEqual([expect.stringContaining(cause)]);
  });

  it('is no warning in a score, or where the state holds a copy', () => {
    const outcome = ({ at }) => (at === 1 ? { result: 'over', scores: [-0] } : null);
    const game = running(army, [(state) => (state.target = { ...state.units[0] })], { outcome });
    expect(checkGame(game, { runs: 3 }).warnings).toEqual([]);
  });
});
