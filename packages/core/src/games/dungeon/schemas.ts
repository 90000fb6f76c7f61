// The schemas of the config, state, actions and events of the dungeon.

import * as z from 'zod/mini';
import { DIRECTIONS, MAX_SIDE } from './grid.js';
import { layoutFaults } from './layout.js';

/** The built-in maze: 0 is open and 1 is a wall. */
const DEFAULT_MAP: (0 | 1)[][] = [
  '00000000010000010001',
  '01010101011101011101',
  '01000001000001010001',
  '01111111010101010101',
  '00000000010000000101',
  '01110111011111010101',
  '00000101010000010101',
  '11011101010111010101',
  '00010001010000010101',
  '01111101011101010111',
  '00000100010001000001',
  '01110101010101011101',
  '01000001000000010001',
  '01010101011111110101',
  '00000001010000000101',
  '11010101010101111101',
  '00010001000001000001',
  '01110101011111010111',
  '00000100000000000000',
  '11111111111111111111',
].map((row) => Array.from(row, (cell) => (cell === '1' ? 1 : 0)));

const whole = (least: number, byDefault: number) => z._default(z.int().check(z.gte(least), z.lte(1e9)), byDefault);
const percent = (byDefault: number) => z._default(z.int().check(z.gte(0), z.lte(100)), byDefault);
const name = (byDefault: string) => z._default(z.string().check(z.minLength(1)), byDefault);
const place = (row: number, col: number) =>
  z.prefault(z.strictObject({ row: z._default(z.int(), row), col: z._default(z.int(), col) }), {});
const side = [z.minLength(1), z.maxLength(MAX_SIDE)];

/** The schema of a map: rows of 0 (open) and 1 (wall). */
export const grid = z.array(z.array(z.literal([0, 1])).check(...side)).check(...side);

const boss = z.strictObject({
  name: name('BlightDragon'),
  start: place(18, 10),
  health: whole(1, 600),
  damage: whole(0, 50),
  strategy: z._default(z.enum(['random', 'chase', 'recursive']), 'chase'),
});

/** The settings of the dungeon, each with its default. */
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

/** The state of the dungeon: everything that changes during play. */
export const state = z.strictObject({
  player: walker,
  boss: z.nullable(walker),
  creature: z.nullable(z.strictObject({ health: z.int() })),
});

/** The actions that the player can choose. */
export const action = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('move'), direction }),
  z.strictObject({ type: z.literal('fight') }),
]);

/** The events that a step emits to report what happened. */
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
