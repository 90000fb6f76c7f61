import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText, type Game, type Rng } from 'rollstep';
import { type Dungeon, dungeon, fitPlaces, parseMap } from 'rollstep/dungeon';
import { readFlags, rngOf } from './terminal.js';

export const USAGE = `Usage: npm run dungeon -- [MAP] [options]
  --seed N
  --strategy NAME   boss.strategy: chase, random or recursive
  --start ROW,COL   player.start, counted from 0
  --exit ROW,COL    exit
  --boss ROW,COL    boss.start, or "none"`;

type Strategy = NonNullable<Dungeon['config']['boss']>['strategy'];

/** The game and the Rng that the command line asks for. */
export function readDungeonFlags(): { game: Game<Dungeon>; start: Rng } {
  const { files, seed, strategy, start, exit, boss } = readFlags(['seed', 'strategy', 'start', 'exit', 'boss'], 1);
  const { overrides, notes } = fitPlaces({
    map: readMap(files[0] ?? fileURLToPath(new URL('map1.txt', import.meta.url))),
    exit: readPlace('exit', exit),
    player: { start: readPlace('start', start) },
    boss: boss === 'none' ? null : { start: readPlace('boss', boss), strategy: strategy as Strategy | undefined },
  });
  const game = dungeon.configure(overrides);
  for (const note of notes) console.error(note);
  return { game, start: rngOf(seed) };
}

function readMap(file: string): (0 | 1)[][] {
  // npm runs a script in the project's root, and keeps the folder that it was called from in INIT_CWD.
  const calledFrom = process.env.npm_lifecycle_event === 'dungeon' ? process.env.INIT_CWD : undefined;
  const parsed = parseMap(decodeText(readFileSync(resolve(calledFrom ?? '.', file))));
  if (!parsed.ok) throw new Error(`${file}: ${parsed.error.message}.`);
  for (const warning of parsed.warnings) console.error(`${file}: ${warning}.`);
  return parsed.map;
}

function readPlace(flag: string, value: string | undefined): { row: number; col: number } | undefined {
  if (value === undefined) return undefined;
  const [, row, col] = /^(-?\d+), *(-?\d+)$/.exec(value) ?? [];
  if (!row) throw new Error(`--${flag} takes ROW,COL, such as 3,14; got ${JSON.stringify(value)}.`);
  return { row: Number(row), col: Number(col) };
}
