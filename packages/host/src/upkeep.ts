// What the passing of time does to a match apart from its turns: it expires when no seat uses it, and its players are
// given time to come back after the host was down.
import { turnover } from './decisions.js';
import { HostError } from './protocol.js';
import type { Room, Services } from './room.js';

/** Nobody can play while the host is down, so no match expires for up to this many milliseconds after a start. */
const GRACE = 60 * 60 * 1000;

/** Expires the idle matches of one host, and restarts clocks after a restart. */
export class Upkeep {
  /** How many milliseconds a match lasts after its latest noted use. */
  readonly lifetime: number;
  /** A use is stored at most once in this many milliseconds, so a match may expire this much late, but never early. */
  private readonly slack: number;
  private readonly startedAt: number;
  private readonly graceEnd: number;
  private readonly resumed = new WeakSet<Room>();

  constructor(
    private readonly services: Services,
    idleSeconds = Infinity,
  ) {
    const idle = idleSeconds * 1000;
    this.slack = Math.min(idle / 50, 60_000);
    this.lifetime = Math.ceil(idle + this.slack);
    this.startedAt = services.now();
    this.graceEnd = this.startedAt + Math.min(idle, GRACE);
  }

  /** Whether `tend` has something to store about a match that is in memory. */
  isDue(room: Room): boolean {
    if (room.fault || room.ledger.isExpired || room.ledger.revision === -1) return false;
    return this.isAbandoned(room) || (this.isNoteOld(room) && hasPlayer(room));
  }

  /** Brings a match up to date with the time, and throws `not-found` if it has expired. Call it inside a job. */
  async tend(room: Room): Promise<void> {
    const { ledger } = room;
    if (ledger.usedAt === undefined || hasPlayer(room)) await this.noteUse(room);
    await room.change(() => (this.isAbandoned(room) ? { entry: { type: 'expired' } } : undefined));
    if (ledger.isExpired) {
      room.fault = new HostError('not-found', 'There is no such match, or it has expired. POST /matches starts one.');
      for (const watcher of room.watchers) watcher.dismiss(room.fault);
      throw room.fault;
    }
    if (ledger.early && !this.services.store.isShared && !this.resumed.has(room)) await this.resume(room);
  }

  /** Notes that a seat is still there, which puts off the match's expiry. Call it inside a job. */
  noteUse(room: Room): Promise<void> {
    return room.change(() =>
      this.isNoteOld(room)
        ? { entry: { type: 'used', at: this.services.now(), ...turnover([], room.ledger.deadlines) } }
        : undefined,
    );
  }

  /** In a match from POST /matches, each actor has its whole time again from the host's start. */
  private async resume(room: Room): Promise<void> {
    const { match, deadlines: before } = room.ledger;
    const deadlines = before.map(({ seat, at }) => {
      const fromNow = this.services.time(match, seat) ?? 0;
      return { seat, at: Math.max(at, fromNow - (this.services.now() - this.startedAt)) };
    });
    if (deadlines.some(({ at }, index) => at > before[index]!.at))
      await room.change(() => ({ entry: { type: 'clocks', deadlines } }));
    this.resumed.add(room);
  }

  private isNoteOld({ ledger: { usedAt = -Infinity } }: Room): boolean {
    return this.lifetime < Infinity && this.services.now() > usedAt + this.slack;
  }

  private isAbandoned({ ledger }: Room): boolean {
    return !ledger.isExpired && this.services.now() >= Math.max(ledger.expiresAt, this.graceEnd);
  }
}

/** Whether a seat is connected to this host, which counts as using the match. */
function hasPlayer({ watchers }: Room): boolean {
  for (const { seat } of watchers) if (seat !== null) return true;
  return false;
}
