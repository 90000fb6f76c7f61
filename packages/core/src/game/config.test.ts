import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { sweep } from '../analysis/index.js';
import { createRng, defineGame } from '../index.js';
import { play, replay, startMatch, verify, writeLog } from '../replay.js';
import { withInput } from './stored-config.js';

const gameOf = (config) =>
  defineGame({
    id: 'over',
    version: 1,
    config,
    state: z.object({ roll: z.int() }),
    action: z.literal('roll'),
    setup: () => ({ roll: 0 }),
    actions: () => ['roll'],
    apply: (state, _, { dice }) => void (state.roll = dice.int(1, 100)),
    outcome: ({ roll }, { need }) => (roll ? { result: 'rolled', scores: [roll > need ? 1 : 0] } : null),
  });
const tens = z.int().transform((count) => count * 10);
const rng = createRng(2);
const logOf = (game) => writeLog(play(startMatch(game, rng), 'roll').match);

describe('a config with transforms', () => {
  const flat = gameOf(z.strictObject({ need: tens.prefault(5), name: z.string().default('a') }));
  const nested = gameOf(
    z.strictObject({
      need: tens.default(1),
      foe: z.strictObject({ health: tens.prefault(1), armour: tens }).prefault({ armour: 2 }),
      tags: z
        .string()
        .transform((tags) => tags.split(','))
        .prefault('a,b'),
    }),
  );
  const renaming = gameOf(z.object({ tenths: z.int().default(5) }).transform(({ tenths }) => ({ need: tenths * 10 })));

  it('transforms each setting once', () => {
    expect(flat.configure({}).configure({ name: 'b' }).config).toEqual({ need: 50, name: 'b' });
    expect(flat.configure({ need: 7 }).configure({ name: 'b' }).config).toEqual({ need: 70, name: 'b' });
    expect(flat.configure({ need: 50 }).config.need).toBe(500);
    expect(nested.configure({ foe: { health: 3 } }).configure({ tags: 'c' }).config).toEqual({
      need: 1,
      foe: { health: 30, armour: 20 },
      tags: ['c'],
    });
    expect(() => renaming.configure({ tenth: 1 })).toThrow(code('invalid-config', /tenth is not a setting/));
  });

  describe.each([
    [flat, { need: 7 }, 70],
    [nested, { need: 3, tags: 'x,y' }, 30],
    [renaming, { tenths: 2 }, 20],
  ])('%#', (base, overrides, need) => {
    const changed = base.configure(overrides);

    it('takes a whole config back unchanged', () => {
      expect(changed.config.need).toBe(need);
      expect(base.configure(changed.config).config).toEqual(changed.config);
      for (const game of [base, changed])
        expect(game.configure(structuredClone(game.config)).config).toEqual(game.config);
    });

    it('writes logs that replay under any settings, and verify under their own', () => {
      for (const [writer, reader] of [
        [base, changed],
        [changed, base],
      ]) {
        const log = logOf(writer);
        const { match } = replay(reader, log);
        expect(match.game.configure({}).config).toEqual(writer.config);
        expect(writeLog(match)).toBe(log);
        expect(verify(writer, log, { rng }).ok).toBe(true);
        expect(verify(reader, log, { rng }).error.code).toBe('other-config');
      }
    });
  });

  it('opens a log that has no settings', () => {
    const log = logOf(flat.configure({ need: 9 }));
    expect(log).toContain('"config":{"need":90,"name":"a"},"settings":{"need":9},');
    expect(replay(flat, log.replace('"settings":{"need":9},', ''))).toMatchObject({
      ok: true,
      match: { game: { config: { need: 90 } } },
    });
  });

  it('can be told that a whole config is new input', () => {
    expect(withInput(flat, { need: 50, name: 'a' }).config).toEqual({ need: 500, name: 'a' });
  });

  it('is swept', async () => {
    const rates = async (vary) => (await sweep(flat, { policy: () => 'roll', rng, vary })).map(({ rate }) => rate);
    expect(await rates({ name: ['b'] })).toEqual([expect.closeTo(0.5)]);
    expect(await rates({ need: [2, 9] })).toEqual([expect.closeTo(0.8), expect.closeTo(0.1)]);
  });
});

it('logs no settings for a config without transforms', () => {
  expect(logOf(gameOf(z.object({ need: z.int().default(1) })).configure({ need: 2 }))).toContain('{"need":2},"rng"');
});

describe.each([
  ['a discriminated union', (options) => z.discriminatedUnion('kind', options)],
  ['a plain union', (options) => z.union(options).nullable()],
])('a setting that is %s', (_, union) => {
  const points = z.strictObject({ kind: z.literal('points'), goal: z.int(), lead: z.int().default(0) });
  const rounds = z.strictObject({ kind: z.literal('rounds'), rounds: z.int().default(9) });
  const end = union([points, rounds]).default({ kind: 'points', goal: 10, lead: 2 });
  const game = gameOf(z.strictObject({ end, match: z.strictObject({ end }).prefault({}) }));

  it('changes its variant, beside one that merges', () => {
    expect(game.configure({ end: { goal: 5 }, match: { end: { kind: 'rounds' } } }).config).toEqual({
      end: { kind: 'points', goal: 5, lead: 2 },
      match: { end: { kind: 'rounds', rounds: 9 } },
    });
  });

  it("refuses another variant's key", () => {
    for (const given of [{ rounds: 3 }, { kind: 'rounds', goal: 3 }])
      expect(() => game.configure({ end: given })).toThrow(code('invalid-config'));
  });
});
