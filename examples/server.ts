// An authoritative server for any game: it deals the seed, keeps the Rng, and tells each seat only what it may know.
// The dice are not cryptographic. They are fit for play among friends, and not for money. See server/README.md.
import type { Server } from 'node:http';
import type { Game, GameTypes } from 'rollstep';
import { createJsonServer } from './server/http.js';
import { openLobby, sweep } from './server/lobby.js';
import { route } from './server/routes.js';
import { type ServerOptions, settingsOf } from './server/settings.js';

const SWEEP_MS = 1000;

/** Opens the matches on file, and gives a server that has yet to listen. Its clocks run while it listens. */
export function createGameServer<T extends GameTypes>(game: Game<T>, options: ServerOptions<T> = {}): Server {
  const lobby = openLobby(settingsOf(game, options));
  const server = createJsonServer((request) => route(lobby, request), lobby.settings.report);
  return server.on('listening', () => {
    const timer = setInterval(() => sweep(lobby), SWEEP_MS);
    server.once('close', () => clearInterval(timer));
  });
}
