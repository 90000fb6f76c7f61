// What a host and its clients say to each other. Both sides import this file, so it uses nothing of Node.
//
// The lobby is plain HTTP. Each open table has a WebSocket, on which the client first sends `open`. The host answers with
// a whole snapshot, and from then on sends only differences. It numbers its frames, so a client notices one that was
// lost or repeated, and mends a loss by connecting again.
import type { GameTypes, Outcome, SeenMoment } from 'rollstep';
import type { Patch } from './patch.js';

/** Why a host refused a request. `code` is stable, and the message may be reworded. */
export interface Refusal {
  readonly code: string;
  readonly message: string;
}

/** Whether a request was carried out. */
export type Result = { readonly ok: true } | { readonly ok: false; readonly error: Refusal };

/** The right to play one seat of a match. It is JSON, so a page can store it and come back. Keep its token secret. */
export interface Ticket {
  readonly match: string;
  readonly seat: number;
  readonly token: string;
}

/** Who sits in a seat. An empty seat has no name and is no bot. */
export interface Player {
  readonly name: string | null;
  /** Whether a bot plays the seat, either from the start or because its player has left. */
  readonly bot: boolean;
  /** Whether the seat's player is connected now. A bot always is. */
  readonly present: boolean;
}

/** When a seat's time is up, in milliseconds since 1970. */
export interface Deadline {
  readonly seat: number;
  readonly at: number;
}

/** A match that is waiting for players, as the lobby lists it. */
export interface Listing {
  readonly id: string;
  readonly game: string;
  readonly config: unknown;
  readonly players: readonly Omit<Player, 'present'>[];
}

/** A match as one seat or a spectator may see it. */
export interface SeenMatch<T extends GameTypes = GameTypes> {
  readonly status: 'waiting' | 'playing' | 'over';
  /** The version of the rules that the match is now played under. */
  readonly version: number;
  readonly config: T['config'];
  /** Rises with every change to the match, and never falls, not even by an undo. */
  readonly revision: number;
  /** How many steps have been played. */
  readonly step: number;
  /** The viewer's seat, or `null` for a spectator. */
  readonly seat: number | null;
  /** It is `null` while the match is waiting for players. */
  readonly view: T['view'] | null;
  /** The events of the latest step. */
  readonly events: SeenMoment<T>['events'];
  readonly actors: readonly number[];
  /** The viewer's legal actions, and what it may do out of turn. */
  readonly actions: readonly T['action'][];
  readonly anytime: readonly T['action'][];
  readonly outcome: Outcome<T['result']> | null;
  readonly players: readonly Player[];
  readonly deadlines: readonly Deadline[];
}

/** What a client may ask at a table. `revision` is the latest that the client had seen when its user acted. */
export type Command =
  | { readonly type: 'play'; readonly revision: number; readonly action: unknown }
  | { readonly type: 'undo'; readonly revision: number }
  | { readonly type: 'history'; readonly from: number }
  | { readonly type: 'leave' | 'rematch' | 'addBots' };

/** A client's frame. A command that is sent again keeps its `id`, and is carried out only once. */
export type ClientFrame =
  | { readonly type: 'open'; readonly token?: string | undefined }
  | { readonly type: 'ping' }
  | (Command & { readonly id: string });

/** One page of a history. Pages belong together only if `undos` is the same in all of them. */
export interface HistoryPage {
  readonly steps: readonly SeenMoment[];
  readonly more: boolean;
  readonly undos: number;
}

/** The host's answer to a command. */
export interface Reply {
  readonly id: string;
  readonly error?: Refusal;
  readonly value?: unknown;
}

/** A host's frame, numbered from 0 on each connection. One with nothing but its number answers a `ping`. */
export interface HostFrame {
  readonly n: number;
  readonly snapshot?: SeenMatch;
  readonly patch?: Patch | undefined;
  readonly reply?: Reply | undefined;
  /** Refuses a frame that had no id, or the whole connection. */
  readonly error?: Refusal;
}

// Nearly all frames are a move, or the difference that it made. Those two travel as arrays, without their keys.

/** Returns a client's frame as text. A move is `[id, revision, action]`. */
export const writeClientFrame = (frame: ClientFrame): string =>
  JSON.stringify(frame.type === 'play' ? [frame.id, frame.revision, frame.action] : frame);

/** Reads a client's frame, without checking it. Throws if the text is not JSON. */
export function readClientFrame(text: string): unknown {
  const sent: unknown = JSON.parse(text);
  if (!Array.isArray(sent)) return sent;
  const [id, revision, action] = sent as unknown[];
  return { type: 'play', id, revision, action };
}

/** Returns a host's frame as text. A difference is `[n, patch]`, followed by the id of a command that it acknowledges. */
export function writeHostFrame(frame: HostFrame): string {
  const { n, patch, reply } = frame;
  if (patch === undefined || reply?.error || reply?.value !== undefined) return JSON.stringify(frame);
  return JSON.stringify(reply ? [n, patch, reply.id] : [n, patch]);
}

/** Reads a host's frame. Throws if the text is not JSON. */
export function readHostFrame(text: string): HostFrame {
  const sent = JSON.parse(text) as HostFrame | [number, Patch, string?];
  if (!Array.isArray(sent)) return sent;
  const [n, patch, id] = sent;
  return { n, patch, reply: id === undefined ? undefined : { id } };
}

/** The refusals that may pass by themselves, so that it is worth asking again. */
export const PASSING: readonly string[] = ['unavailable', 'too-frequent'];

/** The largest frame that a client may send, in bytes. */
export const MAX_FRAME_BYTES = 16_384;

/** The error with which a client's promise rejects when the host refuses it. */
export class HostError extends Error implements Refusal {
  override readonly name: string = 'HostError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
