// All the matches of one host. The lobby brings a match into memory when it is needed and lets it go when it is idle,
// creates and seats matches, and keeps in touch with the other hosts of a shared store.
import { createHash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Game, RollstepError } from 'rollstep';
import { restoreConfig, storeConfig } from 'rollstep/internal';
import { startMatch } from 'rollstep/replay';
import * as decisions from './decisions.js';
import { checkFolderIsFree, importFolder } from './import-folder.js';
import { Ledger } from './ledger.js';
import { HostError, type Listing } from './protocol.js';
import { Room, type Services, secretRng, type Watcher } from './room.js';
import type { Peers } from './stores/store.js';
import { Upkeep } from './upkeep.js';

/** What a host lets its clients create. */
export interface LobbyRules {
  /** The settings that a client may choose. */
  readonly choices: readonly string[];
  /** The most matches that may be unfinished at once. */
  readonly maxMatches: number;
  /** How long a match lasts when no seat uses it. By default it lasts for good. */
  readonly idleSeconds?: number | undefined;
}

/** What a client asks of a new match. */
export interface NewMatch {
  readonly config?: Readonly<Record<string, unknown>> | undefined;
  readonly bots?: readonly number[] | undefined;
  readonly listed?: boolean | undefined;
  readonly early?: boolean;
}

/** What hosts tell each other: that one is alive, and which seats of some matches are connected to it. */
interface Announcement {
  readonly host: string;
  readonly present: readonly (readonly [match: string, seats: readonly number[]])[];
  /** Whether the other hosts should answer with their own seats of those matches. */
  readonly asks?: boolean;
}

/** The lobby looks for due timers, rows of other hosts and idle matches this often, in milliseconds. */
const SWEEP_EVERY = 500;

/** A match leaves memory after this many milliseconds in which nobody watched or used it. */
const IDLE_AFTER = 30_000;

/** Another host's players count as absent once that host has been silent for this many milliseconds. */
const SILENT_AFTER = 5000;

/** An announcement can be lost, so a host repeats who is connected to it this often, in milliseconds. */
const REPEAT_PRESENCE_EVERY = 2000;

/** An announcement must be short, so it tells of at most this many matches. */
const MATCHES_PER_ANNOUNCEMENT = 40;

const MAX_LISTED = 100;

/** Only a token's hash is stored. */
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** Returns the seat that holds a token, and throws `wrong-token` if none does. */
export function seatOf({ seats }: Ledger, tokenHash: string): number {
  const seat = seats.findIndex((holder) => holder.tokenHash === tokenHash);
  if (seat === -1) throw new HostError('wrong-token', 'That token holds no seat in this match.');
  return seat;
}

/** The matches of one host. */
export class Lobby implements Peers {
  readonly upkeep: Upkeep;
  /** The matches that could not be imported. */
  private damaged = new Set<string>();
  private readonly rooms = new Map<string, Room>();
  private readonly hostId = randomUUID();
  /** When each other host was last heard from. */
  private readonly heardAt = new Map<string, number>();
  private presenceRepeatedAt = 0;
  private cancelSweep: (() => void) | undefined = undefined;
  private sweeping: Promise<void> | undefined = undefined;
  private isFailing = false;
  private isClosed = false;

  constructor(
    readonly services: Services,
    readonly rules: LobbyRules,
  ) {
    this.upkeep = new Upkeep(services, rules.idleSeconds);
  }

  /** Opens the store, imports a folder if one is given, and takes up the timers and bots of its matches. */
  async open(folder?: string): Promise<void> {
    const { services } = this;
    if (folder !== undefined) checkFolderIsFree(folder);
    await services.store.open(this);
    const newLedger = (id: string): Ledger =>
      Object.assign(new Ledger(id, services.games), { lifetime: this.upkeep.lifetime });
    try {
      if (folder !== undefined) this.damaged = await importFolder(folder, services, newLedger);
    } catch (thrown) {
      await services.store.close();
      throw thrown;
    }
    this.scheduleSweep(0);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.cancelSweep?.();
    await this.sweeping;
    await Promise.all(Array.from(this.rooms.values(), (room) => room.close()));
    await this.services.store.close();
  }

  /** Runs a job in a match's room, after looking for what other hosts have added. */
  async inRoom<Value>(id: string, job: (room: Room) => Value | Promise<Value>): Promise<Value> {
    const room = this.roomOf(id);
    try {
      return await room.run(async () => {
        await this.upkeep.tend(room);
        return job(room);
      }, Infinity);
    } finally {
      if (room.ledger.revision === -1 && !room.fault && room.isIdle) this.rooms.delete(id);
    }
  }

  /** Returns the newest version of a game. */
  gameNamed(id: string): Game {
    const game = this.services.games.find((listed) => listed.id === id);
    if (game) return game;
    const names = [...new Set(this.services.games.map((listed) => listed.id))].join(', ');
    throw new HostError('not-found', `This host has no game ${JSON.stringify(id)}. It has ${names}.`);
  }

  /** Creates a match, and returns its id and number of seats. */
  async create(
    name: string,
    { config = {}, bots = [], listed = true, early }: NewMatch,
  ): Promise<{ id: string; game: string; seats: number }> {
    const { choices } = this.rules;
    const forbidden = Object.keys(config).find((key) => !choices.includes(key));
    if (forbidden !== undefined) {
      const allowed = choices.length > 0 ? `only ${choices.join(', ')}` : 'none';
      throw new HostError(
        'invalid-config',
        `The setting ${JSON.stringify(forbidden)} cannot be chosen. This host allows ${allowed}.`,
      );
    }
    let game = this.gameNamed(name);
    try {
      if (Object.keys(config).length > 0) game = game.configure(config);
    } catch (thrown) {
      throw thrown instanceof RollstepError ? new HostError('invalid-config', thrown.message) : thrown;
    }
    const id = randomUUID();
    await this.start(id, game, { bots, listed, ...(early && { early }) });
    return { id, game: game.id, seats: game.seats };
  }

  /** Seats a player, and returns the token that holds the seat. It is given only this once. */
  join(id: string, name: string | undefined, wanted: number | undefined): Promise<{ seat: number; token: string }> {
    const token = randomUUID();
    return this.inRoom(id, async (room) => {
      await room.change(() => decisions.join(room.ledger, name, hashOf(token), wanted, this.services.time));
      await this.upkeep.noteUse(room);
      return { seat: seatOf(room.ledger, hashOf(token)), token };
    });
  }

  async list(game: string): Promise<Listing[]> {
    const listings = await this.read(this.services.store.list(this.gameNamed(game).id, MAX_LISTED));
    return listings.map((listing) => JSON.parse(listing) as Listing);
  }

  /**
   * Seats a player in the match that follows a finished one, under the same token, and returns that match's id. Each step
   * does nothing if it has been done, so every seat may ask, on any host and more than once. Call it inside a job.
   */
  async rematch(room: Room, seat: number): Promise<string> {
    const { ledger } = room;
    if (ledger.status !== 'over') throw new HostError('not-over', 'A rematch can be asked for once the game is over.');
    await room.change(() => (ledger.rematch ? undefined : { entry: { type: 'rematch', match: randomUUID() } }));
    const id = ledger.rematch!;
    const { game } = ledger.match;
    const newest = this.gameNamed(game.id);
    const bots = [...ledger.seats.keys()].filter((other) => ledger.seats[other]!.bot);
    // A finished match is never migrated, so under older rules the new match starts with those, and is migrated at once.
    await this.start(id, game.version === newest.version ? restoreConfig(newest, storeConfig(game)) : game, {
      bots,
      listed: false,
    });
    const { name, tokenHash } = ledger.seats[seat]!;
    await this.inRoom(id, (next) =>
      next.change(() =>
        next.ledger.seats[seat]!.tokenHash === tokenHash
          ? undefined
          : decisions.join(next.ledger, name!, tokenHash!, seat, this.services.time),
      ),
    );
    return id;
  }

  /** Adds a watcher to a room, or with `isWatching` false removes it, and tells everyone who is present. */
  setWatching(room: Room, watcher: Watcher, isWatching: boolean): void {
    if (isWatching) room.watchers.add(watcher);
    else if (!room.watchers.delete(watcher)) return;
    room.usedAt = this.services.now();
    if (this.isClosed) return;
    if (watcher.seat !== null) room.show();
    this.announce([room], isWatching);
  }

  readonly onAppend = (id: string, revision: number): void => {
    const room = this.rooms.get(id);
    if (room && !this.isClosed && revision > room.ledger.revision)
      room.run(() => undefined, revision).catch(() => undefined);
  };

  readonly onAnnounce = (message: string): void => {
    const { host, present, asks } = JSON.parse(message) as Announcement;
    this.heardAt.set(host, this.services.now());
    for (const [match, seats] of present) {
      const room = this.rooms.get(match);
      if (!room) continue;
      const hasChanged = !isDeepStrictEqual(seats, room.presentElsewhere.get(host) ?? []);
      room.presentElsewhere.set(host, seats);
      if (hasChanged) room.show();
      if (asks && room.watchers.size > 0) this.announce([room], false);
    }
  };

  private announce(rooms: readonly Room[], asks: boolean): void {
    const { store } = this.services;
    if (!store.isShared) return;
    const present = rooms.map(({ ledger, watchers }) => {
      const seats = [...new Set(Array.from(watchers, ({ seat }) => seat))].filter((seat) => seat !== null);
      return [ledger.id, seats] as const;
    });
    store.announce(JSON.stringify({ host: this.hostId, present, asks } satisfies Announcement));
  }

  private repeatPresence(now: number): void {
    this.presenceRepeatedAt = now;
    const rooms = [...this.rooms.values()].filter(({ ledger }) => ledger.revision >= 0);
    for (let from = 0; from < rooms.length; from += MATCHES_PER_ANNOUNCEMENT)
      this.announce(rooms.slice(from, from + MATCHES_PER_ANNOUNCEMENT), false);
  }

  private roomOf(id: string): Room {
    if (this.isClosed) throw new HostError('unavailable', 'The host is shutting down.');
    if (this.damaged.has(id))
      throw new HostError('damaged', "This match's files cannot be opened. They have been kept.");
    let room = this.rooms.get(id);
    if (!room) {
      this.rooms.set(id, (room = new Room(id, this.services)));
      room.ledger.lifetime = this.upkeep.lifetime;
    }
    return room;
  }

  private async start(id: string, game: Game, options: Parameters<typeof decisions.create>[1]): Promise<void> {
    const { maxMatches } = this.rules;
    const { store } = this.services;
    const proposal = decisions.create(startMatch(game, secretRng()), options);
    const isFull = maxMatches < Infinity && (await this.read(store.countUnfinished())) >= maxMatches;
    // Each seat asks for the same rematch, and only the first of them adds a match.
    if (isFull && !(await this.read(store.revisions([id]))).has(id))
      throw new HostError('full', `${maxMatches} matches are in play. Try again later.`);
    await this.roomOf(id).create(proposal);
    // Entering the room starts the time after which the match expires.
    if (this.rules.idleSeconds !== undefined) await this.inRoom(id, () => undefined);
  }

  /** Waits for an answer of the store. If the store fails, the client is told to try again. */
  private read<Value>(answer: Promise<Value>): Promise<Value> {
    return answer.catch(() => {
      throw new HostError('unavailable', 'The store cannot be read. Try again later.');
    });
  }

  private scheduleSweep(milliseconds: number): void {
    this.cancelSweep = this.services.after(milliseconds, () => {
      this.sweeping = this.sweep()
        .then(
          () => void (this.isFailing = false),
          (cause: unknown) => {
            if (!this.isFailing) this.services.report(new Error('The store cannot be read.', { cause }));
            this.isFailing = true;
          },
        )
        .finally(() => this.isClosed || this.scheduleSweep(SWEEP_EVERY));
    });
  }

  private async sweep(): Promise<void> {
    const { store } = this.services;
    const now = this.services.now();
    for (const [id, room] of this.rooms) {
      if (this.upkeep.isDue(room)) this.inRoom(id, () => undefined).catch(() => undefined);
      if (!room.isIdle || now < room.usedAt + IDLE_AFTER) continue;
      this.rooms.delete(id);
      void room.close();
    }
    // A room in memory has its own timer. Any other is opened shortly before it is due, and opening it sets that timer.
    for (const id of await store.due(now + SWEEP_EVERY)) {
      if (!this.isClosed && !this.rooms.has(id)) this.inRoom(id, () => undefined).catch(() => undefined);
    }
    if (!store.isShared) return;

    this.announce([], false);
    if (now >= this.presenceRepeatedAt + REPEAT_PRESENCE_EVERY) this.repeatPresence(now);
    for (const [host, heardAt] of this.heardAt) {
      if (now < heardAt + SILENT_AFTER) continue;
      this.heardAt.delete(host);
      for (const room of this.rooms.values()) if (room.presentElsewhere.delete(host)) room.show();
    }
    // A message from another host can be lost, so the store is also asked.
    for (const [id, revision] of await store.revisions([...this.rooms.keys()])) this.onAppend(id, revision);
  }
}
