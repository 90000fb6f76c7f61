import { createRequire } from 'node:module';
import { configureStore, createSlice } from '@reduxjs/toolkit';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { dragon } from '../games/dragon/index.js';
import { createRng, defineGame, reducer } from '../index.js';
import { choose, loadMatch, play, replay, saveMatch, startMatch, stateAt, undo, writeLog } from '../replay.js';

const isDeepFrozen = (value) =>
  typeof value !== 'object' || value === null || (Object.isFrozen(value) && Object.values(value).every(isDeepFrozen));

/** What `use` gives inside a slice, once the slice has returned and its drafts are dead. */
function inSlice(initialState, use) {
  let result;
  const slice = createSlice({ name: 'app', initialState, reducers: { run: (draft) => void (result = use(draft)) } });
  configureStore({
    reducer: slice.reducer,
    middleware: (usual) => usual({ serializableCheck: false, immutableCheck: false }),
  }).dispatch(slice.actions.run());
  return result;
}

/** The same in Redux Toolkit 1.9 as an app ships it: that is immer 9, with the names of its fields minified. */
function inOldSlice(initialState, use) {
  let result;
  createRequire(import.meta.url)('immer-9/dist/immer.cjs.production.min.js').produce(
    initialState,
    (draft) => void (result = use(draft)),
  );
  return result;
}

describe.each([
  ['a Redux Toolkit slice', 'xoroshiro', inSlice],
  ['a Redux Toolkit slice', 'python', inSlice],
  ['a production build of Redux Toolkit 1.9', 'xoroshiro', inOldSlice],
])('inside %s, with %s', (_store, algorithm, inStore) => {
  const rng = createRng(1, { algorithm });
  const reduce = reducer(dragon, rng);
  const match = play(startMatch(dragon, rng), { type: 'heal' }).match;
  const app = { ...reduce.initial, game: dragon, match, spread: { ...match } };
  const heal = { type: 'heal' };

  it.each([
    ['init', (at) => dragon.init(at.rng)],
    ['step', (at) => dragon.step(at.state, heal, at.rng)],
    ['a refused step', (at) => dragon.step(at.state, { type: 'fly' }, at.rng)],
    ['a step from a spread', (at) => dragon.step({ ...at.state }, heal, { ...at.rng })],
    ['reducer', (at) => reduce(at, heal)],
    ['view', (at) => dragon.view(at.state, 0)],
    ['viewEvents', (at) => dragon.viewEvents(at.match.events, 0)],
    ['startMatch', (at) => startMatch(at.game, at.rng)],
    ['play', (at) => play(at.match, heal)],
    ['play on a stored spread', (at) => play(at.spread, heal)],
    ['a refused play', (at) => play(at.match, { type: 'fly' })],
    ['a refused undo of a spread', (at) => undo({ ...at.match }).match.state],
    ['undo', (at) => undo(at.match, { force: true })],
    ['stateAt', (at) => stateAt(at.match, 0)],
    ['loadMatch', (at) => loadMatch(at.game, saveMatch(at.match)).match],
    ['replay', (at) => replay(at.game, writeLog(at.match)).match],
    ['choose', (at) => Object.freeze(choose(at.match, (_view, { actions }) => actions[0], at.rng))],
    ['writeLog', (at) => writeLog(at.match)],
  ])('%s gives what it gives outside, frozen', (_, use) => {
    const result = inStore(app, use);
    expect(result).toEqual(use(app));
    expect(isDeepFrozen(result)).toBe(true);
  });

  it('step sees a change that the slice has just made', () => {
    const next = inStore(app, (at) => {
      at.state.dragon.health = 3;
      return dragon.step(at.state, heal, at.rng);
    });
    expect(next.state.dragon).toEqual({ health: 3 });
  });
});

it("reducer does not read the payload of someone else's action", () => {
  const reduce = reducer(dragon, createRng(1));
  let reads = 0;
  const payload = Object.defineProperty({}, 'rows', { enumerable: true, get: () => reads++ });
  expect(reduce(reduce.initial, { type: 'api/fulfilled', payload })).toBe(reduce.initial);
  expect(reads).toBe(0);
});

describe('a class instance in a state', () => {
  class Hero {
    health = 3;
  }
  const rng = createRng(1);
  const gameFrom = (setup) =>
    defineGame({
      id: 'hero',
      version: 1,
      state: z.any(),
      action: z.literal('go'),
      setup,
      actions: () => ['go'],
      apply: (state) => void (state.hero ? state.hero.health-- : (state.hero = new Hero())),
      outcome: () => null,
    });
  const empty = gameFrom(() => ({}));

  it.each([
    ['setup', () => gameFrom(() => ({ hero: new Hero() })).init(rng).state],
    ['apply', () => empty.step({}, 'go', rng).state],
    ['the caller', () => ({ hero: new Hero() })],
  ])('from %s is named when a rule changes it, and stays as it was', (_, make) => {
    const state = make();
    expect(() => empty.step(state, 'go', rng)).toThrow(code('invalid-argument', /state\.hero is an instance of Hero/));
    expect(state.hero.health).toBe(3);
  });
});
