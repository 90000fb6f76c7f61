// A choice that is made at once and is not kept secret: both the solver and the testing kit say so.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { defineGame } from '../../index.js';
import { checkGame } from '../../testing/index.js';
import { equilibrium } from '../index.js';

const sealed = { view: ({ picks, bell }, seat) => ({ pick: picks[seat] ?? null, bell }), viewEvent: () => null };

/** Matching pennies, worth 1/2 to seat 0 if its pick is secret, and nothing if seat 1 can tell it. */
const pennies = (hidden, aside = () => {}, more = {}) =>
  defineGame({
    id: 'pennies',
    version: 1,
    seats: 2,
    state: z.object({ picks: z.array(z.string().nullable()), bell: z.int() }),
    action: z.enum(['heads', 'tails', 'wave']),
    event: z.string(),
    setup: () => ({ picks: [null, null], bell: 0 }),
    actors: ({ picks }) => [0, 1].filter((seat) => picks[seat] === null),
    actions: () => ['heads', 'tails'],
    anytime: () => ['wave'],
    apply(state, action, turn) {
      if (action === 'wave') return void state.bell++;
      state.picks[turn.seat] = action;
      turn.emit(action);
      aside(state, action, turn);
    },
    outcome({ picks: [a, b] }) {
      return a && b ? { result: 'over', scores: a === b ? [1, 0] : [0, 1] } : null;
    },
    ...(hidden && { hidden }),
    ...more,
  });

const checked = (game, options) => checkGame(game, { runs: 30, ...options }).warnings;
const shown = pennies({ ...sealed, viewAction: (action) => action });

it.each([
  ['a view', pennies({ ...sealed, view: (state) => state }), /view\.picks/],
  ['an event', pennies({ ...sealed, viewEvent: (event) => event }), /events\[0\]/],
  ['viewAction', shown, /action is/],
  [
    'a public part of the state',
    pennies(sealed, (state, pick) => (state.bell = Number(pick === 'heads'))),
    /view\.bell/,
  ],
])('warns of a choice that shows in %s', (_, game, where) => {
  const { score, warnings } = equilibrium(game);
  expect(score.upper).toBeLessThan(0.001);
  expect(warnings).toEqual([expect.stringContaining('seat 1 can tell "heads" from "tails"')]);
  expect(checked(game)).toEqual([expect.stringMatching(where)]);
});

it('warns of a choice that only changes the odds of what is seen', () => {
  const game = pennies(sealed, (state, pick, { dice }) => (state.bell = dice.weighted([1, pick === 'heads' ? 1 : 2])));
  expect(equilibrium(game).warnings).toEqual([expect.stringContaining('can tell')]);
});

it('warns of a game with no hidden', () => {
  expect(equilibrium(pennies()).warnings).toEqual([expect.stringContaining('give the game hidden')]);
  expect(checked(pennies())).toEqual([expect.stringContaining('give the game hidden')]);
});

it('warns of a shuffle in a game with no hidden, as solve does', () => {
  const setup = ({ dice }) => ({ picks: [null, null], bell: dice.shuffle([1, 2, 3])[0] });
  expect(equilibrium(pennies(undefined, undefined, { setup })).warnings).toContainEqual(
    expect.stringContaining('shuffled order'),
  );
});

it.each([
  ['a sealed choice', pennies(sealed)],
  ['a public roll beside it', pennies(sealed, (state, _, { dice }) => (state.bell = dice.int(1, 3)))],
])('says nothing of %s', (_, game) => {
  expect(equilibrium(game)).toMatchObject({ score: { lower: expect.closeTo(0.5, 2) }, warnings: [] });
  expect(checked(game)).toEqual([]);
});

it('says nothing of seats that take turns, or of a choice that reveals names', () => {
  const inTurn = pennies(undefined, undefined, { actors: ({ picks }) => [picks.indexOf(null)] });
  expect([equilibrium(inTurn).warnings, checked(inTurn), checked(shown, { reveals: () => true })]).toEqual([
    [],
    [],
    [],
  ]);
});
