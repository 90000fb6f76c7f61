import * as z from 'zod/mini';
import { DIRECTIONS, MAX_SIDE } from './grid.js';
import { layoutFaults } from './layout.js';
import { DEFAULT_MAP } from './map/default-map.js';

const whole = (least: number, byDefault: number) => z._default(z.int().check(z.gte(least), z.lte(1e9)), byDefault);
const percent = (byDefault: number) => z._default(z.int().check(z.gte(0), z.lte(100)), byDefault);
const name = (byDefault: string) => z._default(z.string().check(z.minLength(1)), byDefault);
const place = (row: number, col: number) =>
  z.prefault(z.strictObject({ row: z._default(z.int(), row), col: z._default(z.int(), col) }), {});
const side = [z.minLength(1), z.maxLength(MAX_SIDE)];

/** Rows of 0 (open) and 1 (wall). */
export const grid = z.array(z.array(z.literal([0, 1])).check(...side)).check(...side);

const boss = z.strictObject({
  name: name('BlightDragon'),
  start: place(18, 10),
  health: whole(1, 600),
  damage: whole(0, 50),
  strategy: z._default(z.enum(['random', 'chase', 'recursive']), 'chase'),
});

/** The settings, each with its default. */
export const config = z
  .strictObject({
    map: z._default(grid, DEFAULT_MAP),
    exit: place(18, 19),
    player: z.prefault(z.strictObject({ start: place(0, 0), health: whole(1, 400), damage: whole(1, 35) }), {}),
    boss: z.prefault(z.nullable(boss), {}),
    creature: z.prefault(
      z.strictObject({ name: name('Kobold'), health: whole(1, 70), damage: whole(0, 20), percent: percent(25) }),
      {},
    ),
    fight: z.prefault(
      z.strictObject({
        firstStrikePercent: percent(51),
        hitPercent: z._default(z.int().check(z.gte(1), z.lte(100)), 51),
      }),
      {},
    ),
  })
  .check(({ value, issues }) => {
    if (issues.length > 0) return;
    for (const message of layoutFaults(value)) issues.push({ code: 'custom', message, input: value });
  });

const index = z.int().check(z.gte(0));
const walker = z.strictObject({ row: index, col: index, health: z.int() });
const direction = z.enum(DIRECTIONS);
const enemy = z.enum(['boss', 'creature']);

/** All that changes in play. */
export const state = z.strictObject({
  player: walker,
  boss: z.nullable(walker),
  creature: z.nullable(z.strictObject({ health: z.int() })),
});

/** What the player may do. */
export const action = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('move'), direction }),
  z.strictObject({ type: z.literal('fight') }),
]);

/** What a step tells of. */
export const event = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('player-moved'), direction }),
  z.strictObject({ type: z.literal('boss-moved'), direction }),
  z.strictObject({ type: z.literal('fight-began'), enemy }),
  z.strictObject({ type: z.literal('player-struck'), enemy, hit: z.boolean(), damage: z.int() }),
  z.strictObject({ type: z.literal('enemy-struck'), enemy, hit: z.boolean(), damage: z.int() }),
  z.strictObject({ type: z.literal('round-ended'), enemy, playerHealth: z.int(), enemyHealth: z.int() }),
  z.strictObject({ type: z.literal('enemy-died'), enemy }),
]);

export type Config = z.infer<typeof config>;
export type State = z.infer<typeof state>;
export type Action = z.infer<typeof action>;
export type Event = z.infer<typeof event>;
