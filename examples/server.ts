// An authoritative server for any game: it deals the seed, keeps the Rng, and tells each seat only what it may know.
// The dice are not cryptographic. They are fit for play among friends, and not for money.
import { randomBytes, randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { createRng, type Game } from 'rollstep';
import { type Match, play, startMatch, timeline } from 'rollstep/replay';

const MAX_BODY_BYTES = 4096;
const MAX_ROOMS = 1000;

/** A match, and the secret token of each seat that has joined. */
interface Room {
  match: Match;
  readonly tokens: string[];
}

type Reply = readonly [status: number, body: unknown];

const refuse = (status: number, code: string, message: string): Reply => [status, { error: { code, message } }];

/**
 * POST /matches             starts a match
 * POST /matches/ID/seats    takes the next seat, and gives its token
 * GET  /matches/ID          what the seat of `Authorization: Bearer TOKEN` sees, or without one, a spectator
 * POST /matches/ID/actions  plays the action in the body, for that seat
 */
export function createGameServer(game: Game): Server {
  const rooms = new Map<string, Room>();

  function open(): Reply {
    if (rooms.size === MAX_ROOMS) {
      const finished = [...rooms].find(([, { match }]) => game.outcome(match.state));
      if (!finished) return refuse(503, 'full', `${MAX_ROOMS} matches are in play. Try again later.`);
      rooms.delete(finished[0]);
    }
    const id = randomUUID();
    // 128 bits: a smaller seed could be found by trying them all against the dice that a player has seen.
    rooms.set(id, { match: startMatch(game, createRng(randomBytes(16).toString('hex'))), tokens: [] });
    return [201, { id, game: game.id, seats: game.seats }];
  }

  function join({ tokens }: Room): Reply {
    if (tokens.length === game.seats) return refuse(409, 'no-seat', 'Every seat is taken.');
    return [201, { seat: tokens.push(randomUUID()) - 1, token: tokens.at(-1) }];
  }

  function show({ match }: Room, seat: number | null): Reply {
    const outcome = game.outcome(match.state);
    const actor = outcome ? null : game.actor(match.state);
    const events = game.viewEvents(
      [...timeline(match)].flatMap((moment) => moment.events),
      seat,
    );
    const actions = seat !== null && seat === actor ? game.actions(match.state) : [];
    return [200, { seat, view: game.view(match.state, seat), events, actor, actions, outcome }];
  }

  function act(room: Room, seat: number, body: string): Reply {
    let action: unknown;
    try {
      action = JSON.parse(body);
    } catch {
      return refuse(400, 'invalid-action', 'The body must be an action, as JSON.');
    }
    const played = play(room.match, action, { seat });
    if (!played.ok) return [played.error.code === 'invalid-action' ? 400 : 409, { error: played.error }];
    room.match = played.match;
    return show(room, seat);
  }

  async function route(request: IncomingMessage): Promise<Reply> {
    const body = await readBody(request);
    if (body === undefined) return refuse(413, 'too-large', `A request may hold ${MAX_BODY_BYTES} bytes.`);
    if (request.method === 'POST' && request.url === '/matches') return open();

    const [, id = '', part = ''] = /^\/matches\/([\w-]+)(\/\w+)?$/.exec(request.url ?? '') ?? [];
    const room = rooms.get(id);
    if (!room) return refuse(404, 'not-found', 'There is no such match. POST /matches starts one.');
    const { authorization } = request.headers;
    const seat = room.tokens.findIndex((token) => authorization === `Bearer ${token}`);
    if (seat === -1 && (authorization || part === '/actions'))
      return refuse(401, 'no-token', "That needs a seat's token.");

    if (request.method === 'GET' && part === '') return show(room, seat === -1 ? null : seat);
    if (request.method === 'POST' && part === '/seats') return join(room);
    if (request.method === 'POST' && part === '/actions') return act(room, seat, body);
    return refuse(404, 'not-found', 'There is no such route.');
  }

  return createServer((request, response) => {
    void route(request)
      .catch((error: unknown) => {
        // An error's message may quote the state, so the client is told nothing of it.
        console.error(error);
        return refuse(500, 'failed', 'The server failed.');
      })
      .then(([status, body]) => {
        response.writeHead(status, {
          'content-type': 'application/json',
          ...(status === 413 && { connection: 'close' }),
        });
        response.end(JSON.stringify(body));
      });
  });
}

/** The body, or nothing once it passes the limit. */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) =>
      (size += chunk.length) > MAX_BODY_BYTES ? resolve(undefined) : chunks.push(chunk),
    );
    request.on('end', () => resolve(Buffer.concat(chunks).toString()));
  });
}
