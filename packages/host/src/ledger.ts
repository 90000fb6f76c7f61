// A match as the sum of its stored entries. This file defines the entries, which are a stored format, and how each one
// changes the match. It decides nothing: what may be entered is in decisions.ts.
import type { Game, SeenMoment } from 'rollstep';
import { latestChange, latestHash, playOnCopy, viewSteps } from 'rollstep/internal';
import { type Match, replay, undo, writeLog } from 'rollstep/replay';
import { type Deadline, HostError, type Listing, type SeenMatch } from './protocol.js';
import type { Summary } from './stores/store.js';
import { actorsOf, NONE } from './turns.js';

/** What an entry changes about who is awaited. */
export interface Turnover {
  /** The seats whose actions, if they were chosen before this entry, are now stale. */
  readonly stale?: readonly number[];
  /** The deadlines after this entry. */
  readonly deadlines?: readonly Deadline[];
}

/** One change to a match. `header` is the first line of a compact log. */
export type Entry = Turnover &
  (
    | {
        readonly type: 'created';
        readonly game: string;
        readonly version: number;
        readonly header: string;
        readonly bots: readonly number[];
        readonly listed: boolean;
        /** Whether the HTTP routes may see and play the match before its seats are full. */
        readonly early?: boolean;
      }
    | { readonly type: 'joined'; readonly seat: number; readonly name: string; readonly tokenHash: string }
    | { readonly type: 'left'; readonly seat: number }
    | { readonly type: 'bots'; readonly seats: readonly number[] }
    | {
        readonly type: 'played';
        readonly seat: number;
        readonly action: unknown;
        /** A step has one of these two: the hash of what it changed, or the hash that a compact log holds of it. */
        readonly change?: string;
        readonly hash?: string;
        readonly id?: string;
      }
    | { readonly type: 'undone'; readonly seat: number; readonly id: string }
    | { readonly type: 'migrated'; readonly version: number; readonly header: string }
    | { readonly type: 'rematch'; readonly match: string }
    | { readonly type: 'used'; readonly at: number }
    | { readonly type: 'clocks' }
    | { readonly type: 'expired' }
  );

/** Who holds a seat. Only the hash of a player's token is known, so the store gives nobody a seat. */
export interface Seat {
  readonly name: string | null;
  readonly tokenHash: string | null;
  readonly bot: boolean;
}

const EMPTY_SEAT: Seat = { name: null, tokenHash: null, bot: false };

/** A history is read in pages of this many steps. */
export const HISTORY_PAGE = 50;

/** The state of one hosted match. */
export class Ledger {
  revision = -1;
  /** The match since its rules last changed, and its parts under earlier rules, oldest first. */
  match!: Match;
  readonly past: Match[] = [];
  seats: Seat[] = [];
  deadlines: readonly Deadline[] = NONE;
  listed = false;
  early = false;
  /** The id of the match that follows this one, once a seat has asked for it. */
  rematch: string | undefined = undefined;
  /** When a seat was last noted to use the match. Only a host with `idleSeconds` notes it. */
  usedAt: number | undefined = undefined;
  /** How many milliseconds after `usedAt` the match expires. It is a setting of the host, and is not stored. */
  lifetime = Infinity;
  isExpired = false;
  undos = 0;
  /** The revision of the latest entry that played or undid a step. */
  steppedAt = 0;
  /** For each seat, the revision before which its actions are stale. */
  readonly freshFrom: number[] = [];
  /** The deadlines before each step, for an undo to restore. Steps that had none are left out. */
  readonly earlierDeadlines = new Map<number, readonly Deadline[]>();
  private readonly commandIds: Set<string>[] = [];

  constructor(
    readonly id: string,
    private readonly games: readonly Game[],
  ) {}

  /** The number of steps that have been played, under all versions of the rules. */
  get step(): number {
    return this.past.reduce((steps, part) => steps + part.length, this.match.length);
  }

  get isFull(): boolean {
    return this.seats.every(({ tokenHash, bot }) => bot || tokenHash !== null);
  }

  get status(): SeenMatch['status'] {
    if (!this.isFull) return 'waiting';
    return this.match.game.outcome(this.match.state) ? 'over' : 'playing';
  }

  get expiresAt(): number {
    return (this.usedAt ?? Infinity) + this.lifetime;
  }

  /** Whether a seat's command with this id has been carried out, even if it was undone since. */
  hasDone(seat: number, id: string): boolean {
    return this.commandIds[seat]?.has(id) ?? false;
  }

  /** Takes in the next entry. `result` is the match that the entry leads to, if the caller has already worked it out. */
  apply(entry: Entry, result?: Match): void {
    if ((entry.type === 'created') !== (this.revision === -1))
      throw new Error(`It has "${entry.type}" at revision ${this.revision + 1}.`);
    switch (entry.type) {
      case 'created':
        this.match = result ?? this.open(entry.game, entry);
        this.seats = Array.from({ length: this.match.game.seats }, (_, seat) => ({
          ...EMPTY_SEAT,
          bot: entry.bots.includes(seat),
        }));
        this.listed = entry.listed;
        this.early = entry.early ?? false;
        break;
      case 'joined':
        this.seats[entry.seat] = { name: entry.name, tokenHash: entry.tokenHash, bot: false };
        break;
      case 'left':
        this.seats[entry.seat] = this.isFull
          ? { name: this.seats[entry.seat]!.name, tokenHash: null, bot: true }
          : EMPTY_SEAT;
        break;
      case 'bots':
        for (const seat of entry.seats) this.seats[seat] = { ...EMPTY_SEAT, bot: true };
        break;
      case 'played':
        this.match = result ?? this.playAgain(entry);
        if (this.deadlines.length > 0) this.earlierDeadlines.set(this.step, this.deadlines);
        break;
      case 'undone':
        this.earlierDeadlines.delete(this.step);
        this.match = result ?? undo(this.match, { force: true }).match;
        this.undos++;
        break;
      case 'migrated': {
        const next = result ?? this.open(this.match.game.id, entry);
        this.past.push(this.match);
        this.match = next;
        break;
      }
      case 'rematch':
        this.rematch = entry.match;
        break;
      case 'used':
        this.usedAt = entry.at;
        break;
      case 'clocks':
        break;
      case 'expired':
        this.isExpired = true;
        break;
      default:
        throw new Error(`It has an entry of the unknown type ${JSON.stringify((entry as Entry).type)}.`);
    }
    this.revision++;
    if (entry.type === 'played' || entry.type === 'undone') {
      this.steppedAt = this.revision;
      if (entry.id !== undefined) (this.commandIds[entry.seat] ??= new Set()).add(entry.id);
    }
    for (const seat of entry.stale ?? NONE) this.freshFrom[seat] = this.revision;
    this.deadlines = entry.deadlines ?? NONE;
  }

  /** Returns the seats that may act and that a bot plays for, either for good or because their time was up by `now`. */
  botTurns(now: number): number[] {
    if (this.isExpired || !this.isFull || (this.deadlines.length === 0 && !this.seats.some(({ bot }) => bot)))
      return [];
    const isLate = (seat: number): boolean =>
      this.deadlines.some((deadline) => deadline.seat === seat && deadline.at <= now);
    return actorsOf(this.match).filter((seat) => this.seats[seat]!.bot || isLate(seat));
  }

  /** Returns a page of a seat's history, with each step's version of the rules. Steps are numbered across versions. */
  history(seat: number | null, from: number): { moment: SeenMoment; version: number }[] {
    const page: { moment: SeenMoment; version: number }[] = [];
    let start = 0;
    for (const part of [...this.past, this.match]) {
      // A later part's step 0 is the last step of the part before it, which has been given already.
      const first = from + page.length - start;
      if (first <= part.length && page.length < HISTORY_PAGE) {
        for (const moment of viewSteps(part, seat, first, HISTORY_PAGE - page.length))
          page.push({ moment: { ...moment, step: start + moment.step }, version: part.game.version });
      }
      start += part.length;
    }
    return page;
  }

  /** Writes an ordinary log for each version of the rules that the match was played under. */
  logs(): string[] {
    return [...this.past, this.match].map((part) => writeLog(part));
  }

  /** Works out what the store keeps about the match beside its rows. */
  summary(): Summary {
    const { status, match, deadlines } = this;
    if (this.isExpired) return { game: match.game.id, status: 'over', listing: null, wakeAt: null };
    const soonest = Math.min(this.expiresAt, ...deadlines.map(({ at }) => at));
    return {
      game: match.game.id,
      status,
      listing: this.listed && status === 'waiting' ? JSON.stringify(this.listing()) : null,
      wakeAt: this.botTurns(0).length > 0 ? 0 : soonest <= Number.MAX_SAFE_INTEGER ? soonest : null,
    };
  }

  /** Returns the seats, match and deadlines as they would be after an entry, without changing this ledger. */
  preview(entry: Entry, result: Match | undefined): Pick<Ledger, 'seats' | 'match' | 'isFull' | 'summary'> {
    const copy = new Ledger(this.id, this.games);
    copy.revision = this.revision;
    copy.match = this.match;
    copy.seats = [...this.seats];
    copy.listed = this.listed;
    copy.usedAt = this.usedAt;
    copy.lifetime = this.lifetime;
    copy.isExpired = this.isExpired;
    copy.apply(entry, result);
    return copy;
  }

  private listing(): Listing {
    const { game } = this.match;
    return {
      id: this.id,
      game: game.id,
      config: game.config,
      players: this.seats.map(({ name, bot }) => ({ name, bot })),
    };
  }

  private open(id: string, { version, header }: { readonly version: number; readonly header: string }): Match {
    const game = this.games.find((listed) => listed.id === id && listed.version === version);
    if (!game)
      throw new HostError(
        'unknown-version',
        `This match needs version ${version} of ${id}, which this host does not have.`,
      );
    const opened = replay(game, header);
    if (opened.ok) return opened.match;
    throw new Error(`Its start no longer fits the rules: ${opened.error.message}`);
  }

  private playAgain({ seat, action, change, hash }: Entry & { type: 'played' }): Match {
    const played = playOnCopy(this.match, action, seat);
    if (played.ok && (hash === undefined ? latestChange(played.match) === change : latestHash(played.match) === hash))
      return played.match;
    const cause = played.ok ? 'gives another state' : `is refused: ${played.error.message}`;
    throw new Error(
      `Step ${this.step + 1} ${cause}. If the rules were changed, raise their version and list the old ones too.`,
    );
  }
}
