import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { createRng, type Rng } from 'rollstep';
import { type Match, type MatchResult, play } from 'rollstep/replay';
import { appendStep, lengthOf, touchSeats, writeSeats } from './files.js';

/** A match stops here, well within what a log may hold, so that it can always be read back. */
export const MAX_STEPS = 10_000;

/** A match and its seats. Each change reaches the disk before it is made here. */
export interface Room {
  /** None, if the server keeps no files. */
  readonly folder: string | undefined;
  /** The match since the rules last changed. */
  match: Match;
  /** Its parts under earlier rules, oldest first. */
  readonly past: readonly Match[];
  /** The hash of the token of each seat that has joined. */
  hashes: readonly string[];
  /** When a seat was last heard from. */
  heardAt: number;
  /** For each seat that is awaited, since when. */
  waiting: ReadonlyMap<number, number>;
}

/** A seed of 128 bits: a smaller one could be found by trying them all against the dice that a player has seen. */
export const secretRng = (): Rng => createRng(randomBytes(16).toString('hex'));

/** The steps played, under all versions of the rules. */
export const stepOf = ({ match, past }: Room): number => lengthOf(past) + match.length;

/** Whether every seat is taken. */
export const isFull = ({ match, hashes }: Room): boolean => hashes.length >= match.game.seats;

/** Whether the match may take no more steps. */
export const isTooLong = (room: Room): boolean => stepOf(room) >= MAX_STEPS;

/** Only a token's hash is kept, so the files give nobody a seat. */
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** A room whose actors each have a whole turn's time ahead of them. */
export function openRoom(parts: Omit<Room, 'waiting'>): Room {
  const room = { ...parts, waiting: new Map() };
  awaitActors(room);
  return room;
}

/** Takes the next seat. */
export function join(room: Room): { seat: number; token: string } {
  const token = randomUUID();
  const hashes = [...room.hashes, hashOf(token)];
  if (room.folder) writeSeats(room.folder, hashes);
  room.hashes = hashes;
  hear(room);
  awaitActors(room);
  return { seat: hashes.length - 1, token };
}

/** The seat that holds a token, if any does. */
export function seatOf({ hashes }: Room, token: string): number | undefined {
  const seat = hashes.indexOf(hashOf(token));
  return seat === -1 ? undefined : seat;
}

/** Notes that a seat is still there, which puts off the match's expiry. */
export function hear(room: Room): void {
  room.heardAt = Date.now();
  if (room.folder) touchSeats(room.folder, room.heardAt);
}

/** Plays a seat's action, and stores it. */
export function act(room: Room, seat: number, action: unknown): MatchResult {
  const played = play(room.match, action, { seat });
  if (!played.ok) return played;
  if (room.folder) appendStep(room.folder, played.match, room.past);
  const { game, state } = room.match;
  room.match = played.match;
  // An `anytime` action, such as an offer of a draw, buys no time.
  const isAside = game.anytime(state, seat).some((aside) => isDeepStrictEqual(aside, action));
  awaitActors(room, isAside ? undefined : seat);
  return played;
}

/** Starts the clock of each new actor and of the `restarted` seat. The others' clocks run on. */
export function awaitActors(room: Room, restarted?: number): void {
  const actors = isFull(room) ? room.match.game.actors(room.match.state) : [];
  const since = (seat: number): number => (seat === restarted ? undefined : room.waiting.get(seat)) ?? Date.now();
  room.waiting = new Map(actors.map((seat) => [seat, since(seat)]));
}
