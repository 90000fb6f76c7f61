import * as z from 'zod/mini';
import { DIRECTIONS, type Grid, isOpen, MAX_SIDE, openDirections, type Place, samePlace } from './grid.js';
import { shortestDirection } from './routes.js';

/** The built-in maze: 0 is open and 1 is a wall. */
export const DEFAULT_MAP: (0 | 1)[][] = [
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

/** The `recursive` boss uses a stack frame for each open cell. */
const MAX_RECURSIVE_CELLS = 2500;

const NO_ROOM = 'the map has no two open cells side by side, so nobody can move; 0 is an open cell and 1 is a wall';

interface Layout {
  readonly map: Grid;
  readonly exit: Place;
  readonly player: { readonly start: Place };
  readonly boss: { readonly start: Place; readonly strategy?: string } | null;
}

/** A place in words, counted from 0. */
export const showPlace = ({ row, col }: Place): string => `row ${row}, column ${col}`;

/** Why no game can be played on this layout: each cause, with the setting that mends it. */
export function layoutFaults(layout: Layout): string[] {
  const { map, exit, player, boss } = layout;
  const cols = map[0]!.length;
  const ragged = map.findIndex((row) => row.length !== cols);
  if (ragged !== -1) {
    return [
      `row ${ragged} of the map has ${map[ragged]!.length} cells, and row 0 has ${cols}; give map rows of one length`,
    ];
  }

  const places = { 'player.start': player.start, exit, ...(boss && { 'boss.start': boss.start }) };
  const misplaced = Object.entries(places).flatMap(([setting, place]) => {
    if (isOpen(map, place)) return [];
    const onMap = map[place.row]?.[place.col] !== undefined;
    const where = onMap ? 'in a wall' : `off the map of ${map.length} rows and ${cols} columns, which count from 0`;
    return [`${setting} (${showPlace(place)}) is ${where}; set ${setting} to an open cell`];
  });
  if (misplaced.length > 0) return hasRoom(map) ? misplaced : [NO_ROOM];

  const fault = playerFault(layout) ?? bossFault(layout);
  return fault === undefined ? [] : [fault];
}

function hasRoom(map: Grid): boolean {
  return map.some((cells, row) =>
    cells.some((cell, col) => cell === 0 && openDirections(map, { row, col }).length > 0),
  );
}

function playerFault({ map, exit, player: { start } }: Layout): string | undefined {
  if (samePlace(start, exit)) return `the player starts on the exit (${showPlace(exit)}); move player.start or exit`;
  if (shortestDirection(map, start, exit)) return undefined;
  return `there is no way from player.start (${showPlace(start)}) to the exit (${showPlace(exit)}); move one, or open a wall of the map`;
}

function bossFault({ map, player, boss }: Layout): string | undefined {
  if (!boss) return undefined;
  if (samePlace(player.start, boss.start)) {
    return `the player starts on the boss (${showPlace(boss.start)}); move player.start or boss.start`;
  }
  if (openDirections(map, boss.start).length === 0) {
    return `the boss (${showPlace(boss.start)}) has no open neighbour; move boss.start, or set boss to null`;
  }
  if (boss.strategy !== 'recursive') return undefined;
  const open = map.reduce((count, row) => count + row.filter((cell) => cell === 0).length, 0);
  if (open <= MAX_RECURSIVE_CELLS) return undefined;
  return `the recursive strategy takes at most ${MAX_RECURSIVE_CELLS} open cells, and the map has ${open}; set boss.strategy to 'chase'`;
}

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
