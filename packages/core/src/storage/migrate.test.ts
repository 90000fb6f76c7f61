import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { auction, botsPlay } from '../../../../test/auction.js';
import { code } from '../../../../test/errors.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';
import { createRng } from '../index.js';
import { loadMatch, replay, saveMatch, startMatch } from '../replay.js';

const match = botsPlay(startMatch(auction, createRng(1)), 4);
const upgraded = (version, migrate, game = auction) => variant(game, () => ({ version, migrate }));
const worth = (change) => (saved) => {
  saved.state.worth = change(saved.state.worth);
  return saved;
};

it('takes a save up the chain in order, and leaves the save as it was', () => {
  const save = saveMatch(match);
  const game = upgraded(3, { 0: worth(() => 0), 1: worth((n) => n + 1), 2: worth((n) => n * 10), 3: worth(() => 0) });
  const loaded = loadMatch(game, save).match;
  expect(loaded.state).toEqual({ ...match.state, worth: (match.state.worth + 1) * 10 });
  expect(save).toEqual(saveMatch(match));
  expect(saveMatch(loaded)).toMatchObject({ version: 3, played: 4, rng: match.rng });
});

it('names the link that a chain lacks', () => {
  const { error } = loadMatch(upgraded(4, { 1: (saved) => saved, 3: (saved) => saved }), saveMatch(match));
  expect(error).toEqual(code('no-migration', /from version 2 to 3/));
});

it.each([
  [worth(() => JSON.parse('{')), /from version 1 to 2 threw/],
  [() => undefined, /must return \{ state, config \}/],
  [({ state }) => state, /must return \{ state, config \}/],
  [() => Promise.reject(new Error('late')), /promise/],
  [worth(() => NaN), /state\.worth is NaN/],
  [worth(() => 1.5), /state\.worth/],
  [({ state, config }) => ({ state: { ...state, gains: [0, -1, 0] }, config }), /no gain is negative/],
  [({ state }) => ({ state, config: { lot: 3 } }), /config\.lot is not a setting/],
])('refuses bad migration %# by name', (migration, message) => {
  const save = saveMatch(match);
  expect(loadMatch(upgraded(2, { 1: migration }), save)).toEqual({
    ok: false,
    error: code('migration-failed', message),
  });
  expect(save).toEqual(saveMatch(match));
});

const fail = () => JSON.parse('{');

it.each([
  [() => ({ actions: () => [] }), /must act but has no legal action/],
  [() => ({ actors: () => [0, 1], actions: (_state, _config, seat) => (seat ? [] : [{ bid: 0 }]) }), /seat 1 must act/],
  [() => ({ refuse: () => 'Not now.' }), /no legal action/],
  [() => ({ actors: () => [] }), /actors must return/],
  [() => ({ actions: fail }), /throws/],
  [() => ({ outcome: fail }), /throws/],
  [() => ({ anytime: fail }), /throws/],
  [({ hidden }) => ({ hidden: { ...hidden, view: fail } }), /throws/],
])('refuses a migration into dead end %#', (change, message) => {
  const game = upgraded(2, { 1: (saved) => saved }, variant(auction, change));
  expect(loadMatch(game, saveMatch(match)).error).toEqual(code('migration-failed', message));
});

it('migrates a finished game, in which nobody has an action', () => {
  const over = variant(auction, () => ({ actions: () => [], outcome: () => ({ result: 'over', scores: [0, 0, 0] }) }));
  expect(loadMatch(upgraded(2, { 1: (saved) => saved }, over), saveMatch(match)).ok).toBe(true);
});

it.each([
  [{}, 6, 2],
  [{ lots: 2, fee: '5 coins' }, 4, 5],
])('transforms the config %j once only, through a save and a migration', (settings, lots, fee) => {
  const config = z.object({
    lots: z
      .int()
      .transform((pairs) => 2 * pairs)
      .prefault(3),
    fee: z
      .string()
      .transform((text) => parseInt(text, 10))
      .prefault('2 coins'),
  });
  const first = variant(auction, () => ({ config }));
  const second = variant(auction, () => ({
    version: 2,
    config: config.extend({ tax: z.int().default(1), bonus: z.int().default(7) }),
    migrate: { 1: (saved) => ({ ...saved, config: { ...saved.config, tax: 0 } }) },
  }));
  const save = saveMatch(startMatch(first.configure(settings), createRng(1)));
  expect(loadMatch(first.configure({ lots: 9 }), save).match.game.config).toEqual({ lots, fee });
  const migrated = loadMatch(second, save).match;
  expect(migrated.game.config).toEqual({ lots, fee, tax: 0, bonus: 7 });
  expect(loadMatch(second, saveMatch(migrated)).match.game.config).toEqual(migrated.game.config);
});

it("makes a released log a save of today's rules", () => {
  const lines = readFileSync(new URL('../../../../test/golden/dragon-full.jsonl', import.meta.url), 'utf8').split('\n');
  const today = variant(dragon, ({ state, setup }) => ({
    version: 2,
    state: z.object({ ...state.shape, gold: z.int() }),
    setup: (context) => ({ ...setup(context), gold: 0 }),
    migrate: { 1: (saved) => ({ ...saved, state: { ...saved.state, gold: 5 } }) },
  }));
  const old = replay([today, dragon], lines.slice(0, 4).join('\n')).match;
  const loaded = loadMatch(today, saveMatch(old)).match;
  expect(loaded.state).toEqual({ ...JSON.parse(lines[3]).state, gold: 5 });
  const next = JSON.parse(lines[4]);
  expect(today.step(loaded.state, next.action, loaded.rng).state).toEqual({ ...next.state, gold: 5 });
});
