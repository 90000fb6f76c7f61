import { type Game, RollstepError } from 'rollstep';
import * as z from 'zod';
import { type Reply, type Request, refuse } from './http.js';
import { addRoom, type Lobby, MAX_ROOMS } from './lobby.js';
import { parseJson } from './parse-json.js';
import { act, hear, isFull, isTooLong, join, MAX_STEPS, type Room, seatOf, stepOf } from './room.js';
import { history, position } from './seen.js';
import type { Settings } from './settings.js';

/** Answers one request. README.md lists the routes. */
export function route(lobby: Lobby, { method, path, query, authorization, body }: Request): Reply {
  if (method === 'POST' && path === '/matches') return postMatch(lobby, body);

  const [, id = '', part = ''] = /^\/matches\/([\w-]+)(\/\w+)?$/.exec(path) ?? [];
  if (id === '') return refuse(404, 'not-found', 'There is no such route. POST /matches starts a match.');
  if (lobby.damaged.has(id)) return refuse(503, 'damaged', "This match's files cannot be opened. They have been kept.");
  const room = lobby.rooms.get(id);
  if (!room) return refuse(404, 'not-found', 'There is no such match, or it has expired. POST /matches starts one.');

  const seat = seatOf(room, /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1] ?? '') ?? null;
  if (seat !== null) hear(room);
  else if (authorization || part === '/actions') return refuse(401, 'no-token', "That needs a seat's token.");

  if (method === 'GET' && part === '') return [200, position(room, seat, lobby.settings)];
  if (method === 'GET' && part === '/history') return getHistory(room, seat, query.get('from') ?? '0');
  if (method === 'POST' && part === '/actions') return postAction(room, seat!, body, lobby.settings);
  if (method === 'POST' && part === '/seats')
    return isFull(room) ? refuse(409, 'no-seat', 'Every seat is taken.') : [201, join(room)];
  return refuse(404, 'not-found', 'There is no such route.');
}

function postMatch(lobby: Lobby, body: string): Reply {
  const { choices, game: standard } = lobby.settings;
  const chosen = body.trim() === '' ? {} : parseJson(body);
  if (!z.partialRecord(z.enum(choices), z.unknown()).safeParse(chosen).success) {
    const allowed = choices.length > 0 ? `, or a JSON object that sets only ${choices.join(', ')}` : '';
    return refuse(400, 'invalid-config', `The body must be empty${allowed}.`);
  }
  let game: Game;
  try {
    game = standard.configure(chosen);
  } catch (error) {
    if (error instanceof RollstepError) return refuse(400, 'invalid-config', error.message);
    throw error;
  }
  const id = addRoom(lobby, game);
  if (id === undefined) return refuse(503, 'full', `${MAX_ROOMS} matches are in play. Try again later.`);
  return [201, { id, game: game.id, seats: game.seats }];
}

function getHistory(room: Room, seat: number | null, from: string): Reply {
  // The step to come is allowed, so that a client can always ask for the last page's `next`.
  const next = stepOf(room) + 1;
  if (/^\d+$/.test(from) && Number(from) <= next) return [200, history(room, seat, Number(from))];
  return refuse(400, 'invalid-step', `"from" must be a whole number from 0 to ${next}.`);
}

function postAction(room: Room, seat: number, body: string, settings: Settings): Reply {
  const action = parseJson(body);
  if (action === undefined) return refuse(400, 'invalid-action', 'The body must be an action, as JSON.');
  if (isTooLong(room)) return refuse(409, 'too-long', `A match may have ${MAX_STEPS} steps.`);
  const played = act(room, seat, action);
  if (!played.ok) return [played.error.code === 'invalid-action' ? 400 : 409, { error: played.error }];
  return [200, position(room, seat, settings)];
}
