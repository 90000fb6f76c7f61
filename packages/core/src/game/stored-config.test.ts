import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { createRng, defineGame } from '../index.js';
import { loadMatch, replay, saveMatch, startMatch, writeLog } from '../replay.js';
import { restoreConfig, storeConfig } from './stored-config.js';

const gameOf = (config, more = {}) =>
  defineGame({
    id: 'walk',
    version: 1,
    config,
    state: z.object({}),
    action: z.literal('go'),
    setup: () => ({}),
    actions: () => ['go'],
    apply: () => undefined,
    outcome: () => null,
    ...more,
  });
const start = (game) => startMatch(game, createRng(1));
const fifth = (feet) => Math.floor(feet / 5);
const squares = z.int().transform(fifth);
const goal = z.int().min(1).default(99);
const withSpeed = (speed) => z.object({ speed, goal });
const migrated = (schema, change) => {
  const migrate = { 1: ({ state, config }) => ({ state, config: { ...config, ...change } }) };
  return loadMatch(gameOf(schema, { version: 2, migrate }), saveMatch(start(gameOf(schema))));
};

/** The config survives each way of storing it, with and without its input, and a change to another setting. */
function expectKept(game, expected, reader) {
  const log = writeLog(start(game));
  const opened = [
    loadMatch(reader, saveMatch(start(game))).match.game,
    replay(reader, log).match.game,
    replay(reader, JSON.stringify({ ...JSON.parse(log), settings: undefined })).match.game,
    restoreConfig(reader, structuredClone(storeConfig(game))),
  ];
  for (const each of [game, ...opened]) {
    expect(each.config).toEqual(expected);
    const changed = each.configure({ goal: 7 }).configure({ goal: 8 });
    expect(changed.config).toEqual({ ...expected, goal: 8 });
    expect(each.configure({ ...expected, goal: 8 }).config).toEqual(changed.config);
    expect(loadMatch(reader, saveMatch(start(changed))).match.game.config).toEqual(changed.config);
  }
}

const same = (speed) => speed;
const numbers = z.object({ speed: z.int().default(20), goal });

describe.each([
  ['a transform', withSpeed(squares.prefault(20)), same],
  ['a default before a transform', withSpeed(z.int().default(20).transform(fifth)), same],
  ['an input with a minimum', withSpeed(z.int().min(10).transform(fifth).prefault(20)), same],
  ['a pipe', withSpeed(squares.pipe(z.int().max(9)).prefault(20)), same],
  ['a preprocess', withSpeed(z.preprocess(fifth, z.int()).prefault(20)), same],
  ['an overwrite', withSpeed(z.int().overwrite(fifth).prefault(20)), same],
  ['a codec', withSpeed(z.codec(z.int(), z.int(), { decode: fifth, encode: (n) => 5 * n }).prefault(20)), same],
  ['a lazy, nullable schema', withSpeed(z.lazy(() => squares.nullable()).prefault(20)), same],
  ['a union', withSpeed(z.union([z.literal('still'), squares]).prefault(20)), same],
  ['an array', withSpeed(z.array(squares).prefault([20])), (speed) => [speed]],
  ['a tuple', withSpeed(z.tuple([z.string(), squares]).prefault(['a', 20])), (speed) => ['a', speed]],
  ['a record', withSpeed(z.record(z.string(), squares).prefault({ a: 20 })), (speed) => ({ a: speed })],
  ['a nested object', withSpeed(z.object({ a: squares.prefault(20) }).prefault({})), (speed) => ({ a: speed })],
  ['a transform of the whole', numbers.transform((all) => ({ ...all, speed: fifth(all.speed) })), same],
  ['an overwrite of the whole', numbers.overwrite((all) => ({ ...all, speed: fifth(all.speed) })), same],
])('a stored config with %s', (_, schema, wrap) => {
  const game = gameOf(schema);

  it('opens unchanged in a game with other settings', () => {
    const reader = game.configure({ speed: wrap(45), goal: 50 });
    expect(reader.config).toEqual({ speed: wrap(9), goal: 50 });
    expectKept(game, { speed: wrap(4), goal: 99 }, reader);
    expectKept(game.configure({ speed: wrap(15) }), { speed: wrap(3), goal: 99 }, reader);
  });

  it('is as a migration left it, until the setting is given anew', () => {
    const loaded = migrated(schema, { speed: wrap(3) }).match.game;
    expectKept(loaded, { speed: wrap(3), goal: 99 }, gameOf(schema, { version: 2 }));
    for (const feet of [20, 35])
      expect(loaded.configure({ speed: wrap(feet) }).config).toEqual({ speed: wrap(feet / 5), goal: 99 });
  });

  it.each([{ speed: wrap('fast') }, { speed: wrap(3), goal: 0 }, { goal: 'far' }, { speed: wrap(3), sped: 1 }])(
    'is refused with %j',
    (change) => {
      expect(migrated(schema, change).error).toEqual(code('migration-failed', /Bad config for walk: config/));
    },
  );
});

it('takes the output of a transform that changes the type, and not its input', () => {
  const schema = withSpeed(z.string().transform(parseFloat).prefault('4 squares'));
  expectKept(migrated(schema, { speed: 3 }).match.game, { speed: 3, goal: 99 }, gameOf(schema, { version: 2 }));
  expect(migrated(schema, { speed: '3 squares' }).error.message).toContain('config.speed: expected a value that');
});

it.each([
  ['a pipe', withSpeed(squares.pipe(z.int().max(9)).prefault(20))],
  ['a refinement', withSpeed(squares.refine((speed) => speed < 10).prefault(20))],
  ['a refinement of the whole', withSpeed(squares.prefault(20)).refine(({ speed }) => speed < 10)],
  [
    'an enum',
    withSpeed(
      z
        .enum(['run', 'hurtle'])
        .transform(({ length }) => length)
        .prefault('hurtle'),
    ),
  ],
])('holds a stored value to %s', (_, schema) => {
  expect(migrated(schema, { speed: 3 }).match.game.config.speed).toBe(3);
  expect(migrated(schema, { speed: 10 }).error.code).toBe('migration-failed');
});

it('gives a setting that is new its default, transformed once', () => {
  const game = gameOf(z.object({ speed: squares.prefault(20), reach: squares.prefault(10) }));
  expect(restoreConfig(game, { config: { speed: 3 } }).config).toEqual({ speed: 3, reach: 2 });
});
