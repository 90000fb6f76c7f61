// A host's HTTP routes: the lobby that the client uses, and a way to play with nothing but HTTP requests.
import * as z from 'zod/mini';
import * as decisions from './decisions.js';
import { hashOf, type Lobby, seatOf } from './lobby.js';
import { HostError } from './protocol.js';
import type { Room } from './room.js';
import { sightOf } from './wording.js';

/** A request, read whole. */
export interface Request {
  readonly method: string;
  readonly url: URL;
  readonly authorization: string | undefined;
  readonly body: string;
  /** Counts a new match against the sender's limit. */
  readonly countMatch: () => void;
}

/** A status, and a body to send as JSON. */
export type Response = readonly [status: number, body: unknown];

/** Matches the paths that belong to a host. */
export const HOST_PATH = /^\/(?:matches(?:\/|$)|games\/[^/]+\/matches$)/;

const STATUS_OF_CODE: Readonly<Record<string, number>> = {
  malformed: 400,
  'invalid-action': 400,
  'invalid-config': 400,
  'invalid-step': 400,
  'no-token': 401,
  'wrong-origin': 403,
  'not-found': 404,
  'too-large': 413,
  'too-frequent': 429,
  failed: 500,
  damaged: 503,
  full: 503,
  unavailable: 503,
  'unknown-version': 503,
};

/** Returns the response for a refusal. Any code that is not listed says that the match is not in a state to allow it. */
export function refused({ code, message }: HostError): Response {
  return [STATUS_OF_CODE[code] ?? 409, { error: { code, message } }];
}

const MAX_NAME_LENGTH = 40;

/** A position lists this many actions at most. The others may be played too. */
const MAX_ACTIONS = 256;

const seatNumber = z.int().check(z.minimum(0));
const settings = z.record(z.string(), z.unknown());
const NEW_MATCH = z.strictObject({
  config: z.optional(settings),
  bots: z.optional(z.array(seatNumber)),
  listed: z.optional(z.boolean()),
});
// Control characters could drive a terminal that prints a name, and a database may refuse some of them.
const name = z.string().check(z.trim(), z.regex(new RegExp(String.raw`^[^\p{Cc}\p{Cs}]{1,${MAX_NAME_LENGTH}}$`, 'u')));
const NEW_PLAYER = z.object({ name: z.optional(name), seat: z.optional(seatNumber) });

/** Answers one request, or throws a `HostError`. docs/guides/hosting.md lists the routes. */
export async function route(lobby: Lobby, request: Request): Promise<Response> {
  const { method, url, body } = request;
  const [, game] = /^\/games\/([^/]+)\/matches$/.exec(url.pathname) ?? [];
  if (game !== undefined && method === 'GET') return [200, await lobby.list(decode(game))];
  if (game !== undefined && method === 'POST') {
    const options = parse(
      NEW_MATCH,
      body,
      'malformed',
      'an object with any of config, bots (a list of seats) and listed',
    );
    request.countMatch();
    return [201, await lobby.create(decode(game), options)];
  }
  if (url.pathname === '/matches' && method === 'POST') {
    const { choices } = lobby.rules;
    const config = parse(
      z.custom<Record<string, unknown>>(
        (value) =>
          settings.safeParse(value).success && Object.keys(value as object).every((key) => choices.includes(key)),
      ),
      body,
      'invalid-config',
      choices.length > 0 ? `empty, or a JSON object that sets only ${choices.join(', ')}` : 'empty',
    );
    request.countMatch();
    return [
      201,
      await lobby.create(lobby.services.games[0]!.id, { config, listed: false, early: true }).catch(asFailed),
    ];
  }

  const [, id, part = ''] = /^\/matches\/([\w-]+)(\/\w+)?$/.exec(url.pathname) ?? [];
  if (id === undefined) throw new HostError('not-found', 'There is no such route. POST /matches starts a match.');
  if (method === 'POST' && part === '/seats') {
    const early = await lobby.inRoom(id, async (room) => {
      if (viewerOf(room, request) !== null) await lobby.upkeep.noteUse(room);
      return room.ledger.early;
    });
    // A match from POST /matches gives the next free seat, whatever the body holds.
    if (early) return [201, await lobby.join(id, undefined, undefined).catch(asFailed)];
    const player = parse(
      NEW_PLAYER,
      body,
      'malformed',
      `an object with a name of 1 to ${MAX_NAME_LENGTH} characters, none a control character, and perhaps a seat`,
    );
    return [201, await lobby.join(id, player.name, player.seat)];
  }
  return lobby.inRoom(id, async (room): Promise<Response> => {
    const seat = viewerOf(room, request, part === '/actions');
    const rethrow = (thrown: unknown): never => {
      if (room.ledger.early) asFailed(thrown);
      throw thrown;
    };
    if (seat !== null) await lobby.upkeep.noteUse(room).catch(rethrow);
    if (method === 'GET' && part === '') return [200, position(room, seat)];
    if (method === 'GET' && part === '/history') return [200, history(room, seat, url.searchParams.get('from') ?? '0')];
    const { wording } = lobby.services;
    if (method === 'GET' && part === '/words' && wording) {
      const from = url.searchParams.get('from') ?? '0';
      if (!/^\d+$/.test(from)) throw new HostError('invalid-step', '"from" must be a whole number.');
      return [200, wording(sightOf(room.ledger, room.seenBy(seat), Number(from)))];
    }
    if (method !== 'POST' || part !== '/actions') throw new HostError('not-found', 'There is no such route.');
    const action = parse(z.unknown(), body.trim() || 'nothing', 'invalid-action', 'an action, as JSON');
    await room
      .change(() =>
        decisions.move(room.ledger, { seat: viewerOf(room, request, true)!, action }, lobby.services.time, true),
      )
      .catch(rethrow);
    return [200, position(room, seat)];
  });
}

/** Throws the error again. Programs that use POST /matches know a write that fails as `failed`, not as `unavailable`. */
function asFailed(thrown: unknown): never {
  throw thrown instanceof HostError && thrown.code === 'unavailable' ? new HostError('failed', thrown.message) : thrown;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Reads a body, of which an empty one stands for an empty object. */
function parse<Value>(schema: z.ZodMiniType<Value>, body: string, code: string, expected: string): Value {
  try {
    return schema.parse(JSON.parse(body.trim() || '{}'));
  } catch {
    throw new HostError(code, `The body must be ${expected}.`);
  }
}

/** Returns the seat whose token the request bears, or `null` for a spectator. */
function viewerOf({ ledger }: Room, { authorization }: Request, needsSeat = false): number | null {
  if (!authorization && !needsSeat) return null;
  try {
    return seatOf(ledger, hashOf(/^Bearer +(.+)$/i.exec(authorization ?? '')?.[1] ?? ''));
  } catch {
    throw new HostError('no-token', "That needs a seat's token.");
  }
}

function position(room: Room, viewer: number | null): object {
  const { seat, step, version, view, events, actors, deadlines, actions, anytime, outcome } = room.seenBy(viewer, true);
  const [actor = null] = actors;
  const moreActions = actions.length > MAX_ACTIONS;
  return {
    seat,
    step,
    version,
    view,
    events,
    actor,
    actors,
    deadlines,
    actions: actions.slice(0, MAX_ACTIONS),
    moreActions,
    anytime,
    outcome,
  };
}

function history({ ledger }: Room, seat: number | null, from: string): object {
  // The step to come is allowed, so that a client can always ask for the last page's `next`.
  if (!/^\d+$/.test(from) || Number(from) > ledger.step + 1)
    throw new HostError('invalid-step', `"from" must be a whole number from 0 to ${ledger.step + 1}.`);
  const isShown = ledger.isFull || ledger.early;
  const steps = isShown
    ? ledger.history(seat, Number(from)).map(({ moment, version }) => ({ ...moment, version }))
    : [];
  const next = Number(from) + steps.length;
  return { steps, next, more: isShown && next <= ledger.step };
}
