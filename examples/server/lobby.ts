import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Game } from 'rollstep';
import { startMatch } from 'rollstep/replay';
import { removeFolder, SCRATCH } from './disk.js';
import { createFiles, readSeats } from './files.js';
import { restore } from './restore.js';
import { hear, openRoom, type Room, secretRng } from './room.js';
import type { Settings } from './settings.js';
import { playForAbsent } from './turn-timer.js';

/** The most matches that are kept at once. */
export const MAX_ROOMS = 1000;

/** Nobody can play while the server is down, so after a start they have this long to come back. */
const GRACE_SECONDS = 60 * 60;
const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Every match, by its id. */
export interface Lobby {
  readonly settings: Settings;
  readonly openedAt: number;
  readonly rooms: Map<string, Room>;
  /** The matches whose files could not be opened. Those files are never changed or removed. */
  readonly damaged: Set<string>;
}

/** Opens every match on file, and reports those that it cannot. */
export function openLobby(settings: Settings): Lobby {
  const lobby: Lobby = { settings, openedAt: Date.now(), rooms: new Map(), damaged: new Set() };
  if (settings.folder === undefined) return lobby;
  mkdirSync(settings.folder, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(settings.folder)) {
    const folder = join(settings.folder, name);
    try {
      if (ID.test(name))
        lobby.rooms.set(name, openRoom({ folder, ...readSeats(folder), ...restore(folder, settings) }));
      else if (name.endsWith(SCRATCH) && ID.test(name.slice(0, -SCRATCH.length))) rmSync(folder, { recursive: true });
    } catch (error) {
      lobby.damaged.add(name);
      settings.report(`${folder} cannot be opened, and is left as it is. ${(error as Error).message}`);
    }
  }
  return lobby;
}

/** Starts a match and gives its id. A full lobby drops a finished match for it, or else gives nothing. */
export function addRoom(lobby: Lobby, game: Game): string | undefined {
  const { rooms, settings } = lobby;
  if (rooms.size >= MAX_ROOMS) {
    const finished = [...rooms].find(([, { match }]) => match.game.outcome(match.state));
    if (!finished) return undefined;
    removeRoom(lobby, ...finished);
  }
  const id = randomUUID();
  const match = startMatch(game, secretRng());
  const folder = settings.folder === undefined ? undefined : join(settings.folder, id);
  if (folder) createFiles(folder, match);
  const room = openRoom({ folder, match, past: [], hashes: [], heardAt: 0 });
  hear(room);
  rooms.set(id, room);
  return id;
}

/** Removes the abandoned matches, and plays for absent seats in the rest. One match's failure stops no other. */
export function sweep(lobby: Lobby): void {
  const { settings, openedAt, rooms } = lobby;
  const { idleSeconds, report } = settings;
  const graceEnd = openedAt + Math.min(idleSeconds, GRACE_SECONDS) * 1000;
  for (const [id, room] of rooms) {
    try {
      if (Date.now() >= Math.max(room.heardAt + idleSeconds * 1000, graceEnd)) removeRoom(lobby, id, room);
      else playForAbsent(room, settings);
    } catch (error) {
      report(new Error(`The clock of match ${id} failed.`, { cause: error }));
    }
  }
}

function removeRoom({ rooms }: Lobby, id: string, { folder }: Room): void {
  rooms.delete(id);
  if (folder) removeFolder(folder);
}
