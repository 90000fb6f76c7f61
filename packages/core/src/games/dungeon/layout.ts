// Checks that a dungeon can be played: that the player, the exit and the boss stand on open cells, and that the player
// can reach the exit.

import { type Grid, isOpen, openDirections, type Place, samePlace } from './grid.js';
import { shortestDirection } from './routes.js';

/**
 * The most open cells allowed with the `recursive` boss strategy, whose search may use a stack frame for each of them.
 */
const MAX_RECURSIVE_CELLS = 2500;

const NO_ROOM = 'the map has no two open cells side by side, so nobody can move; 0 is an open cell and 1 is a wall';

interface Layout {
  readonly map: Grid;
  readonly exit: Place;
  readonly player: { readonly start: Place };
  readonly boss: { readonly start: Place; readonly strategy?: string } | null;
}

/** Describes a place for a message. Rows and columns count from 0. */
export const showPlace = ({ row, col }: Place): string => `row ${row}, column ${col}`;

/** Lists the reasons why no game can be played on a layout. Each message names the setting to change. */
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
