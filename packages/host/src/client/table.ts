// One match as a client sees it: the latest snapshot, and the commands that the host has not answered yet.
import type { GameTypes, SeenMoment } from 'rollstep';
import { applyPatch } from '../patch.js';
import {
  type Command,
  type HistoryPage,
  HostError,
  type HostFrame,
  MAX_FRAME_BYTES,
  PASSING,
  type Refusal,
  type Reply,
  type Result,
  type SeenMatch,
  type Ticket,
} from '../protocol.js';
import { Link, type Socket } from './link.js';

/** All that a client knows of a match. A new object is made for each change, and shares what did not change. */
export interface Snapshot<T extends GameTypes = GameTypes> extends SeenMatch<T> {
  /** Whether the table is in touch with the host now. While it is not, it keeps trying, unless there is an `error`. */
  readonly connected: boolean;
  /** Why the host will not serve this table, such as a wrong token. The rest of the snapshot is then old or empty. */
  readonly error: Refusal | null;
}

/** An open match. Its methods need no `this`. */
export interface Table<T extends GameTypes = GameTypes> {
  /** Returns the latest snapshot, or `null` before the first one. */
  get(this: void): Snapshot<T> | null;
  /** Calls the listener after each change, until the returned function is called. */
  subscribe(this: void, listener: () => void): () => void;
  /** Plays an action, exactly once however often the connection is lost. When it resolves, `get` shows the move. */
  play(this: void, action: T['action']): Promise<Result>;
  /** Takes back this seat's latest step, if nobody has played since and the rules allow it. */
  undo(this: void): Promise<Result>;
  /** Returns every step so far as this seat saw it, as `viewTimeline` does. */
  history(this: void): Promise<SeenMoment<T>[]>;
  /** Gives the seats that are still empty to bots, which starts the match. */
  addBots(this: void): Promise<Result>;
  /** Takes the same seat in a new match with the same settings, once this one is over. Every seat gets the same new match. */
  rematch(this: void): Promise<Ticket>;
  /** Gives up the seat for good, and closes the table. Before the start the seat is freed, and after it a bot plays on. */
  leave(this: void): Promise<Result>;
  /** Disconnects. The seat stays taken, and its ticket opens it again. */
  close(this: void): void;
}

/** A command that has had no answer. */
interface Pending {
  readonly id: string;
  command: Command;
  readonly settle: (reply: Reply) => void;
  /** How often the host has put it off. */
  delays: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** A command is sent again after this many milliseconds with no answer, or sooner if the host has put it off. */
const [RESEND_AFTER, RESEND_SOON] = [1000, 250];

/** A command fails once the host has put it off this often. */
const MAX_DELAYS = 12;

/** Stands for the revision of a command that was made before the first snapshot. */
const UNKNOWN = -1;

const EMPTY: SeenMatch = {
  status: 'waiting',
  version: 0,
  config: null,
  revision: 0,
  step: 0,
  seat: null,
  view: null,
  events: [],
  actors: [],
  actions: [],
  anytime: [],
  outcome: null,
  players: [],
  deadlines: [],
};

const CLOSED: Refusal = { code: 'closed', message: 'The table has been closed.' };

/** Opens a table for the holder of a ticket, or for a spectator. */
export function openTable<T extends GameTypes>(createSocket: () => Socket, ticket: Ticket | undefined): Table<T> {
  const listeners = new Set<() => void>();
  const pending = new Map<string, Pending>();
  // Ids must differ from those of every other table of this seat, past or present. 48 random bits take 8 characters.
  const idPrefix = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(6))));
  let commands = 0;
  let seen: SeenMatch | undefined;
  let snapshot: Snapshot | null = null;
  let ended: Refusal | undefined;

  const link = new Link(createSocket, ticket?.token, { onFrame, onLost: () => snapshot?.connected && publish(false) });

  function publish(connected: boolean, error: Refusal | null = null): void {
    snapshot = { connected, error, ...(seen ?? EMPTY) };
    for (const listener of Array.from(listeners)) listener();
  }

  function onFrame({ snapshot: whole, patch, reply, error }: HostFrame): void {
    if (error && !snapshot?.connected && !PASSING.includes(error.code)) return end(error);
    if (error?.code === 'wrong-token') return end(error);
    const waiting = whole ? [...pending.values()] : [];
    if (reply) onReply(reply);
    if (!whole && !patch) return;
    seen = whole ?? (applyPatch(seen, patch!) as SeenMatch);
    for (const one of waiting) send(one);
    publish(true);
  }

  function onReply(reply: Reply): void {
    const one = pending.get(reply.id);
    if (!one) return;
    // A flood of commands is not worth sending again, but a quick player need only wait.
    const isPutOff =
      reply.error?.code === 'unavailable' || (reply.error?.code === 'too-frequent' && pending.size === 1);
    if (isPutOff && ++one.delays < MAX_DELAYS) return sendAfter(RESEND_SOON, one);
    clearTimeout(one.timer);
    pending.delete(reply.id);
    one.settle(reply);
    // The host's next frame says that the token holds no seat, which is no error to a player who has left.
    if (one.command.type === 'leave' && !reply.error) end(CLOSED);
  }

  function send(one: Pending): void {
    if ('revision' in one.command && one.command.revision === UNKNOWN)
      one.command = { ...one.command, revision: seen!.revision };
    link.send({ ...one.command, id: one.id });
    sendAfter(RESEND_AFTER, one);
  }

  function sendAfter(milliseconds: number, one: Pending): void {
    clearTimeout(one.timer);
    one.timer = setTimeout(() => snapshot?.connected && send(one), milliseconds);
  }

  function ask(command: Command): Promise<Reply> {
    const id = `${idPrefix}.${(commands++).toString(36)}`;
    return new Promise((settle) => {
      const error = ended ?? whyUnsendable({ ...command, id });
      if (error) return settle({ id, error });
      const one = { id, command: JSON.parse(JSON.stringify(command)) as Command, settle, delays: 0 };
      pending.set(id, one);
      if (snapshot?.connected) send(one);
    });
  }

  async function attempt(command: Command): Promise<Result> {
    const { error } = await ask(command);
    return error ? { ok: false, error } : { ok: true };
  }

  async function fetchValue(command: Command): Promise<unknown> {
    const { error, value } = await ask(command);
    if (error) throw new HostError(error.code, error.message);
    return value;
  }

  function end(reason: Refusal): void {
    if (ended) return;
    ended = reason;
    link.close();
    for (const { id, settle, timer } of pending.values()) {
      clearTimeout(timer);
      settle({ id, error: reason });
    }
    pending.clear();
    if (reason !== CLOSED) publish(false, reason);
    else if (snapshot) publish(false);
  }

  return {
    get: () => snapshot as Snapshot<T> | null,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    play: (action) => attempt({ type: 'play', revision: seen?.revision ?? UNKNOWN, action }),
    undo: () => attempt({ type: 'undo', revision: seen?.revision ?? UNKNOWN }),
    async history() {
      let steps: SeenMoment[] = [];
      for (let undos: number | undefined; ; ) {
        const page = (await fetchValue({ type: 'history', from: steps.length })) as HistoryPage;
        // A step that was undone between two pages may have been replaced, so the earlier pages no longer count.
        const isStale = undos !== undefined && undos !== page.undos;
        steps = isStale ? [] : [...steps, ...page.steps];
        undos = page.undos;
        if (!isStale && !page.more) return steps as SeenMoment<T>[];
      }
    },
    addBots: () => attempt({ type: 'addBots' }),
    rematch: async () => ({
      match: (await fetchValue({ type: 'rematch' })) as string,
      seat: ticket!.seat,
      token: ticket!.token,
    }),
    async leave() {
      const wasOpen = !ended && !!seen;
      const result = await attempt({ type: 'leave' });
      // If the reply was lost, the host no longer knows the token, which is what was asked for.
      if (!result.ok && !(wasOpen && result.error.code === 'wrong-token')) return result;
      end(CLOSED);
      return { ok: true };
    },
    close: () => end(CLOSED),
  };
}

/** Refuses a command that the host could not read, since the host could not say which command it was refusing. */
function whyUnsendable(frame: object): Refusal | undefined {
  try {
    const { length } = new TextEncoder().encode(JSON.stringify(frame));
    if (length > MAX_FRAME_BYTES - 20)
      return { code: 'too-large', message: `A message may hold ${MAX_FRAME_BYTES} bytes.` };
    return undefined;
  } catch {
    return { code: 'invalid-action', message: 'An action must be JSON.' };
  }
}
