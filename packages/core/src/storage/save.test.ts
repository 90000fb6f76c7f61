import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { auction, botsPlay } from '../../../../test/auction.js';
import { code } from '../../../../test/errors.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';
import { duel } from '../games/duel/index.js';
import { dungeon } from '../games/dungeon/index.js';
import { createRng } from '../index.js';
import { loadMatch, replay, saveMatch, startMatch, timeline, undo, writeLog } from '../replay.js';

const golden = (name) => readFileSync(new URL(`../../../../test/golden/${name}`, import.meta.url), 'utf8');
const stored = (match) => JSON.parse(JSON.stringify(saveMatch(match)));
const match = botsPlay(startMatch(auction.configure({ lots: 5 }), createRng(1)), 4);

describe.each(['xoroshiro', 'python'])('a match with a %s Rng', (algorithm) => {
  it.each([dragon, duel, dungeon, auction.configure({ lots: 30 })])(
    'of $id goes on the same after saves and a log',
    (game) => {
      const steps = (of, from) =>
        JSON.stringify(
          Array.from(timeline(of), ({ seat, action, draws, events, state }) => [
            seat,
            action,
            draws,
            events,
            state,
          ]).slice(from + 1),
        );
      const property = fc.property(fc.nat(), fc.nat(70), fc.nat(5), fc.nat(5), (seed, first, second, third) => {
        const bots = createRng(seed + 1, { algorithm });
        const saved = botsPlay(startMatch(game, createRng(seed, { algorithm })), first, bots);
        const loaded = botsPlay(loadMatch(game, stored(saved)).match, second, bots);
        const reloaded = botsPlay(loadMatch(game, stored(loaded)).match, third, bots);
        const resumed = botsPlay(replay(game, writeLog(reloaded, { compact: seed % 2 === 0 })).match, 10, bots);

        const unsaved = botsPlay(saved, second + third + 10, bots);
        expect(steps(resumed, 0)).toBe(steps(unsaved, saved.length + loaded.length));
        expect(saveMatch(resumed)).toEqual(saveMatch(unsaved));
      });
      fc.assert(property, { seed: 1, numRuns: 15 });
    },
  );
});

describe('a loaded match', () => {
  it("has the save's config, and no steps", () => {
    const loaded = loadMatch(auction.configure({ lots: 9 }), stored(match)).match;
    expect(loaded).toMatchObject({
      length: 0,
      events: [],
      state: match.state,
      rng: match.rng,
      game: { config: { lots: 5 } },
    });
    expect(undo(loaded, { force: true }).error.code).toBe('nothing-to-undo');
  });

  it('keeps the keys that its schema does not know, and the order of all', () => {
    const state = { note: 'kept', ...Object.fromEntries(Object.entries(match.state).reverse()) };
    const loaded = loadMatch(auction, stored(startMatch(auction, match.rng, { from: state }))).match;
    expect(JSON.stringify(loaded.state)).toBe(JSON.stringify(state));
  });

  it('comes from the golden save, which is written the same today', () => {
    const save = JSON.parse(golden('auction-save.json'));
    expect(loadMatch(auction, save).match.state).toEqual(match.state);
    expect(saveMatch(match)).toEqual(save);
  });

  it('is not troubled by a store that reorders keys', () => {
    const reorder = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    expect(loadMatch(auction, JSON.parse(JSON.stringify(saveMatch(match), reorder))).match.state).toEqual(match.state);
  });
});

describe('loadMatch refuses', () => {
  const save = stored(match);
  const { played: _, ...cut } = save;
  it.each([
    [null, 'invalid-save', /Expected a save/],
    [JSON.stringify(save), 'invalid-save', /JSON\.parse/],
    [cut, 'invalid-save', /"played" is missing/],
    [{ ...save, more: 1 }, 'invalid-save', /"more" does not belong/],
    [{ ...save, played: -1 }, 'invalid-save', /"played" must be/],
    [{ ...save, rng: { algorithm: 'python' } }, 'invalid-save', /Expected an Rng/],
    [{ ...save, state: { ...save.state, worth: '7' } }, 'invalid-save', /damaged.*state\.worth/],
    [{ ...save, state: { ...save.state, gains: [-1, 0, 0] } }, 'invalid-save', /no gain is negative/],
    [{ ...save, config: { lots: 0 } }, 'invalid-save', /config\.lots/],
    [{ ...save, format: 2 }, 'newer-format', /format 2/],
    [{ ...save, game: 'duel' }, 'other-game', /"duel", not of "auction"/],
    [{ ...save, version: 2 }, 'newer-version', /version 2 of auction.*version 1/],
    [{ ...save, version: 0 }, 'no-migration', /from version 0 to 1/],
  ])('case %# by name', (given, expected, message) => {
    expect(loadMatch(auction, given)).toEqual({ ok: false, error: code(expected, message) });
  });

  it('a save with any one digit changed, though it may fit its schemas', () => {
    const text = JSON.stringify(save);
    const changed = Array.from(text.matchAll(/\d/g), ({ index, 0: digit }) =>
      JSON.parse(text.slice(0, index) + ((Number(digit) % 9) + 1) + text.slice(index + 1)),
    );
    expect(changed.length).toBeGreaterThan(40);
    expect(changed.filter((given) => loadMatch(auction, given).ok)).toEqual([]);
  });

  it('a sound save that rules of the same version do not take', () => {
    const changed = (change) =>
      loadMatch(
        variant(auction, () => change),
        save,
      ).error;
    expect(changed({ invariants: { never: () => false } })).toEqual(code('invalid-state', /never/));
    expect(changed({ config: z.object({ lots: z.int().max(4).default(3) }) })).toEqual(code('invalid-config', /lots/));
  });
});

it('saveMatch throws on a state that JSON would change', () => {
  const broken = variant(auction, () => ({ setup: () => ({ ...match.state, worth: Infinity }) }));
  expect(() => saveMatch(startMatch(broken, match.rng))).toThrow(code('broken-rule', /state\.worth is Infinity/));
});
