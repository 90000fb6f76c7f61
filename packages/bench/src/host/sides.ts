// The servers that are compared, each with its own clients, behind one interface.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { createRequire } from 'node:module';
import { connect } from 'rollstep/client';
import { createHost, sqliteStore } from 'rollstep/host';
import { WebSocket } from 'ws';
import { secretDeckBuilder } from '../decks/game.js';
import { applyMove, deal, hasLoser, type Move, type Table, viewOf } from '../decks/rules.js';
import type { Random } from '../peers.js';

/** One player's client. */
export interface Seat {
  /** Returns what the server last showed, if it has shown anything, and the number of moves that led to it. */
  readonly get: () => { readonly step: number; readonly view: Table } | undefined;
  readonly subscribe: (listener: () => void) => () => void;
  readonly play: (move: Move) => void;
  readonly close: () => void;
}

/** A match and the clients of its two seats. */
export interface OpenMatch {
  readonly id: string;
  readonly seats: readonly Seat[];
}

/** A server and its clients. */
export interface Side {
  /** Starts the server on a free port of loopback. `file` is for its database, if it has one. */
  readonly serve: (file: string) => Promise<Server>;
  /** Creates a match through the server's lobby, and seats two clients. */
  readonly open: (url: string) => Promise<OpenMatch>;
}

const LOOPBACK = { port: 0, host: '127.0.0.1' };
const NAMES = ['Ada', 'Bo'];

const rollstep: Side = {
  async serve(file) {
    const host = await createHost({ games: [secretDeckBuilder], store: sqliteStore(file), limits: false });
    const server = createServer();
    host.attach(server);
    await once(server.listen(LOOPBACK), 'listening');
    return server;
  },
  async open(url) {
    const client = connect<typeof secretDeckBuilder>(url, { WebSocket });
    const { id } = await client.create(secretDeckBuilder.id);
    const tickets = await Promise.all(NAMES.map((name, seat) => client.join(id, { name, seat })));
    const seats = tickets.map((ticket): Seat => {
      const { get, subscribe, play, close } = client.open(ticket);
      return {
        get() {
          const { step = 0, view } = get() ?? {};
          return view ? { step, view } : undefined;
        },
        subscribe,
        play: (move) => void play(move).then((result) => result.ok || console.error(result.error)),
        close,
      };
    });
    return { id, seats };
  },
};

// boardgame.io has no entry point that Node can import as a module.
const require = createRequire(import.meta.url);

interface PeerServer {
  Server(this: void, options: object): { run(options: object): Promise<{ appServer: Server }> };
}

interface PeerClient {
  LobbyClient: new (
    options: object,
  ) => {
    createMatch(game: string, options: object): Promise<{ matchID: string }>;
    joinMatch(game: string, id: string, options: object): Promise<{ playerCredentials: string }>;
  };
  Client(
    this: void,
    options: object,
  ): {
    moves: { play(move: Move): void };
    getState(): { G: Table; _stateID: number } | null;
    subscribe(listener: () => void): () => void;
    start(): void;
    stop(): void;
  };
}

/** boardgame.io in memory, with undo off and on WebSockets alone. With `deltaState` it sends patches in place of states. */
function boardgameIo(deltaState: boolean): Side {
  const game = {
    name: 'deck-builder',
    disableUndo: true,
    deltaState,
    setup: ({ random }: { random: Random }) => deal(random.Shuffle),
    moves: {
      play: {
        // A client lacks the hidden cards, so it cannot play a move ahead of the server.
        client: false,
        move({ G, random, events }: { G: Table; random: Random; events: { endTurn(): void } }, move: Move) {
          applyMove(G, move, random.Shuffle);
          if (move.type === 'end') events.endTurn();
        },
      },
    },
    endIf: ({ G }: { G: Table }) => hasLoser(G) || undefined,
    playerView: ({ G, playerID }: { G: Table; playerID: string | null }) =>
      viewOf(G, playerID === null ? null : Number(playerID)),
  };
  return {
    async serve() {
      const { Server: createPeer } = require('boardgame.io/server') as PeerServer;
      return (await createPeer({ games: [game], origins: [] }).run({ port: LOOPBACK })).appServer;
    },
    async open(server) {
      const { Client, LobbyClient } = require('boardgame.io/client') as PeerClient;
      const { SocketIO } = require('boardgame.io/multiplayer') as { SocketIO: (options: object) => unknown };
      const lobby = new LobbyClient({ server });
      const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2 });
      const seats: Seat[] = [];
      for (const [seat, playerName] of NAMES.entries()) {
        const playerID = String(seat);
        const { playerCredentials: credentials } = await lobby.joinMatch(game.name, matchID, { playerID, playerName });
        const multiplayer = SocketIO({ server, socketOpts: { transports: ['websocket'], forceNew: true } });
        const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
        client.start();
        seats.push({
          get() {
            const state = client.getState();
            return state ? { step: state._stateID, view: state.G } : undefined;
          },
          subscribe: (listener) => client.subscribe(listener),
          play: (move) => client.moves.play(move),
          close: () => client.stop(),
        });
      }
      return { id: matchID, seats };
    },
  };
}

/** Every side, by the name that the tables give it. */
export const SIDES = {
  rollstep,
  'boardgame.io': boardgameIo(false),
  'boardgame.io with deltaState': boardgameIo(true),
};

export type SideName = keyof typeof SIDES;
