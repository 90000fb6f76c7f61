// One match while it is in a host's memory. A room runs its jobs one at a time, stores each change before anyone sees it,
// and plays the moves of bots and timers. It knows no socket, clock or database of its own: it is handed them.
import { randomBytes } from 'node:crypto';
import { createRng, type Game, type PolicyContext, type Rng, roll } from 'rollstep';
import { equal, policyContextOf, rulesOf } from 'rollstep/internal';
import * as decisions from './decisions.js';
import { type Entry, Ledger, type Seat } from './ledger.js';
import { HostError, type Player, type SeenMatch } from './protocol.js';
import type { Store, Summary } from './stores/store.js';
import { actionsOf, actorsOf, anytimeOf, NONE } from './turns.js';
import type { Wording } from './wording.js';

/** A policy that may take its time. */
export type HostPolicy = (view: unknown, context: PolicyContext) => unknown;

/** What all the rooms of a host are handed. */
export interface Services {
  /** Only `rollstep serve` has one. */
  readonly wording?: Wording | undefined;
  /** Every version of every game, each game's newest first. */
  readonly games: readonly Game[];
  readonly store: Store;
  readonly now: () => number;
  /** Calls `work` after so many milliseconds, unless the function that it returns is called first. */
  readonly after: (milliseconds: number, work: () => void) => () => void;
  readonly botOf: (game: Game) => HostPolicy | undefined;
  readonly time: decisions.Timekeeper;
  /** Is told of each fault. What it is told may quote a match's secrets. */
  readonly report: (problem: Error) => void;
}

/** Someone who is looking at the match. */
export interface Watcher {
  readonly seat: number | null;
  /** Is called after each change. */
  update(): void;
  /** Is called if the match can no longer be served. */
  dismiss(reason: HostError): void;
}

/** A bot that has not answered within this many milliseconds has failed. */
const BOT_PATIENCE = 60_000;

/** After a bot's move could not be played or stored, the next try comes this many milliseconds later. */
const BOT_RETRY = 1000;

/** After the store has failed, a room looks this many milliseconds later for what it may have stored all the same. */
const STORE_RETRY = 1000;

/** A seed of 128 bits. A smaller one could be found by trying them all against the dice that a player has seen. */
export const secretRng = (): Rng => createRng(randomBytes(16).toString('hex'));

/** One match in memory. */
export class Room {
  readonly ledger: Ledger;
  readonly watchers = new Set<Watcher>();
  /** For each other host, the seats that are connected there. */
  readonly presentElsewhere = new Map<string, readonly number[]>();
  /** When a job last ran. */
  usedAt: number;
  /** Why the match cannot be served, if it cannot. Nothing more is then written to it. */
  fault: HostError | undefined = undefined;

  private queue: Promise<unknown> = Promise.resolve();
  private jobs = 0;
  private players: readonly Player[] = NONE;
  /** Whether the store may hold rows that the ledger lacks. */
  private mayBeBehind = true;
  private summary: Summary | undefined = undefined;
  /** The `steppedAt` of the ledger when migrating last failed. It is tried again after the next step. */
  private migrationFailedAt: number | undefined = undefined;
  private readonly thinking = new Set<number>();
  private cancelTimer: (() => void) | undefined = undefined;
  /** Is set while the store is failing, so that an outage is reported once and not at each try. */
  private storeFailure: HostError | undefined = undefined;
  private cancelRecovery: (() => void) | undefined = undefined;
  private isClosed = false;

  constructor(
    id: string,
    private readonly services: Services,
  ) {
    this.ledger = new Ledger(id, services.games);
    this.usedAt = services.now();
  }

  /** Whether the room is doing nothing for anyone, so that it may leave memory. */
  get isIdle(): boolean {
    return this.jobs === 0 && this.watchers.size === 0 && this.thinking.size === 0;
  }

  /**
   * Runs a job after all the earlier ones, on an up-to-date ledger. `revision` is one that the caller knows to exist, and
   * `Infinity` makes the room look in a shared store in any case. It rejects only with a `HostError`.
   */
  run<Value>(job: () => Value | Promise<Value>, revision = 0): Promise<Value> {
    if (this.isClosed) return Promise.reject(new HostError('unavailable', 'The host is shutting down.'));
    this.jobs++;
    const done = this.queue.then(async () => {
      try {
        if (this.fault) throw this.fault;
        if (this.mayBeBehind || (this.services.store.isShared && revision > this.ledger.revision)) await this.catchUp();
        return await job();
      } catch (thrown) {
        throw thrown instanceof HostError
          ? thrown
          : this.failure('failed', 'A rule of the game failed, so nothing was changed.', thrown);
      } finally {
        this.jobs--;
        this.usedAt = this.services.now();
      }
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** Stores the first entries of a new match. Does nothing if the match exists. */
  async create(proposal: decisions.Proposal): Promise<void> {
    this.mayBeBehind = false;
    // No revision is known to exist yet, so there is nothing to look for in a shared store.
    await this.run(() => this.change(() => (this.ledger.revision === -1 ? proposal : undefined)), -1);
  }

  /**
   * Stores the entry that `decide` proposes, and then shows it. If another host stored one first, that is taken in and
   * `decide` is asked again. `beforeShowing` is called once the entry is safe. Call this only inside a job.
   */
  async change(decide: () => decisions.Proposal | undefined, beforeShowing?: () => void): Promise<void> {
    for (let proposal = decide(); proposal; proposal = decide()) {
      if (await this.commit(proposal)) {
        beforeShowing?.();
        return this.settle();
      }
      await this.catchUp();
    }
  }

  /** Returns the match as a seat or a spectator may see it. */
  seenBy(seat: number | null, mayBeEarly = false): SeenMatch {
    const { ledger } = this;
    const { match, status, revision, step, deadlines } = ledger;
    const { game, state, events } = match;
    const isShown = status !== 'waiting' || (mayBeEarly && ledger.early);
    const isSeated = isShown && seat !== null;
    // `game.view` would copy the view. This one shares the state's frozen parts, so `diff` skips those that are unchanged.
    const rules = rulesOf(game);
    return {
      status,
      version: game.version,
      config: game.config,
      revision,
      step,
      seat,
      view: isShown ? rules.view(state, seat) : null,
      events: isShown ? rules.viewEvents(events, seat) : NONE,
      actors: isShown ? actorsOf(match) : NONE,
      actions: isSeated ? actionsOf(match, seat) : NONE,
      anytime: isSeated ? anytimeOf(match, seat) : NONE,
      outcome: isShown ? game.outcome(state) : null,
      players: this.currentPlayers(),
      deadlines,
    };
  }

  /** Tells every watcher that something has changed. */
  show(): void {
    for (const watcher of this.watchers) {
      try {
        watcher.update();
      } catch (thrown) {
        watcher.dismiss(this.failure('failed', 'A rule of the game failed while the match was being shown.', thrown));
      }
    }
  }

  /** Stops the timers, and waits for the jobs that are under way. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.cancelTimer?.();
    this.cancelRecovery?.();
    await this.queue;
  }

  /** Lists the players. The list is the same object until it changes, so that `diff` skips it. */
  private currentPlayers(): readonly Player[] {
    const { seats } = this.ledger;
    const isCurrent = ({ name, bot }: Seat, seat: number): boolean => {
      const player = this.players[seat];
      return player?.name === name && player.bot === bot && player.present === (bot || this.isPresent(seat));
    };
    if (!seats.every(isCurrent))
      this.players = seats.map(({ name, bot }, seat) => ({ name, bot, present: bot || this.isPresent(seat) }));
    return this.players;
  }

  private isPresent(seat: number): boolean {
    for (const watcher of this.watchers) if (watcher.seat === seat) return true;
    for (const seats of this.presentElsewhere.values()) if (seats.includes(seat)) return true;
    return false;
  }

  /** Appends an entry, and takes it in once it is stored. Returns false if another host took its revision. */
  private async commit({ entry, result }: decisions.Proposal): Promise<boolean> {
    const { ledger } = this;
    const summary = ledger.preview(entry, result).summary();
    const row = {
      match: ledger.id,
      revision: ledger.revision + 1,
      entry: JSON.stringify(entry),
      summary: equal(summary, this.summary) ? undefined : summary,
    };
    if (!(await this.inStore(() => this.services.store.append([row])))) return false;
    ledger.apply(entry, result);
    this.summary = summary;
    return true;
  }

  /** Takes in the rows that the ledger lacks. */
  private async catchUp(): Promise<void> {
    const { ledger } = this;
    const entries = await this.inStore(() => this.services.store.read(ledger.id, ledger.revision + 1));
    if (entries.length === 0 && ledger.revision === -1)
      throw new HostError('not-found', 'There is no such match, or it has expired. POST /matches starts one.');
    this.mayBeBehind = false;
    if (entries.length === 0) return;
    try {
      for (const entry of entries) ledger.apply(JSON.parse(entry) as Entry);
    } catch (thrown) {
      this.fault =
        thrown instanceof HostError
          ? thrown
          : this.failure('damaged', 'This match cannot be opened. Its rows have been kept.', thrown);
      this.cancelTimer?.();
      for (const watcher of this.watchers) watcher.dismiss(this.fault);
      throw this.fault;
    }
    this.summary = undefined;
    await this.settle();
  }

  private async inStore<Value>(work: () => Promise<Value>): Promise<Value> {
    try {
      const value = await work();
      this.storeFailure = undefined;
      return value;
    } catch (thrown) {
      // A write that failed may still have been stored, and the other seats must see it even if nobody asks again.
      this.mayBeBehind = true;
      this.cancelRecovery?.();
      if (!this.isClosed && this.ledger.revision !== -1)
        this.cancelRecovery = this.services.after(
          STORE_RETRY,
          () => void this.run(() => undefined).catch(() => undefined),
        );
      throw (this.storeFailure ??= this.failure(
        'unavailable',
        'The host cannot reach its store, so it cannot say whether this was carried out.',
        thrown,
      ));
    }
  }

  /** Does what follows any change: moves the match to newer rules if it can, shows it, and sets its bots and timer going. */
  private async settle(): Promise<void> {
    const newest = this.services.games.find(({ id }) => id === this.ledger.match.game.id)!;
    if (newest.version > this.ledger.match.game.version) await this.migrateTo(newest);
    this.show();
    this.wake();
  }

  private async migrateTo(newest: Game): Promise<void> {
    const { ledger, services } = this;
    if (ledger.status === 'over' || this.migrationFailedAt === ledger.steppedAt) return;
    try {
      const proposal = decisions.migrate(ledger, newest, services.time);
      if (typeof proposal !== 'string') {
        if (!(await this.commit(proposal))) await this.catchUp();
        return;
      }
      if (this.migrationFailedAt === undefined)
        services.report(
          new Error(`Match ${ledger.id} goes on under version ${ledger.match.game.version} for now. ${proposal}`),
        );
      this.migrationFailedAt = ledger.steppedAt;
    } catch (thrown) {
      // The change that led here is already stored, so a failure to migrate must not make it look refused.
      if (!(thrown instanceof HostError)) this.failure('failed', 'It could not be migrated.', thrown);
    }
  }

  /** Starts each bot whose turn it is, and sets the timer for the next deadline. */
  private wake(): void {
    const { ledger, services } = this;
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    if (this.isClosed || this.fault || ledger.step >= decisions.MAX_STEPS) return;
    const now = services.now();
    for (const seat of ledger.botTurns(now)) if (!this.thinking.has(seat)) void this.playBot(seat);
    const later = ledger.deadlines.filter(({ at }) => at > now);
    if (later.length > 0)
      this.cancelTimer = services.after(Math.min(...later.map(({ at }) => at)) - now, () => this.wake());
  }

  /** Lets a bot choose outside the queue, so that the match is not held up, and then plays its move if it is still due. */
  private async playBot(seat: number): Promise<void> {
    const { ledger, services } = this;
    this.thinking.add(seat);
    try {
      // Waiting a moment lets other matches have their turn, even where only bots are playing.
      await this.pause(0);
      if (this.isClosed || !ledger.botTurns(services.now()).includes(seat)) return;
      const { revision, match } = ledger;
      // The bot's dice are its own. Drawn from the match's Rng, its moves would hint at cards to come.
      const [context] = roll(secretRng(), (dice) => policyContextOf(match, seat, dice));
      const chosen = await this.askBot(match.game, match.game.view(match.state, seat), context);
      const propose = (action: unknown): decisions.Proposal =>
        decisions.move(ledger, { seat, action, revision, isLate: !ledger.seats[seat]!.bot }, services.time);
      const decide = (): decisions.Proposal | undefined => {
        if (
          this.isClosed ||
          revision < (ledger.freshFrom[seat] ?? 0) ||
          !ledger.botTurns(services.now()).includes(seat)
        )
          return undefined;
        try {
          if (chosen !== undefined) return propose(chosen);
        } catch (thrown) {
          this.failure('failed', `The move of the bot for seat ${seat} failed, so it plays at random.`, thrown);
        }
        return propose(context.dice.pick(ledger.match.game.actionsOf(ledger.match.state, seat)));
      };
      await this.run(() => this.change(decide));
    } catch (thrown) {
      if (!(thrown instanceof HostError)) this.failure('failed', `No move could be made for seat ${seat}.`, thrown);
      await this.pause(BOT_RETRY);
    } finally {
      this.thinking.delete(seat);
      this.wake();
    }
  }

  /** Returns the action that the game's bot chooses, or `undefined` if the game has no bot or the bot fails. */
  private async askBot(game: Game, view: unknown, context: PolicyContext): Promise<unknown> {
    let cancel: (() => void) | undefined;
    try {
      const tooSlow = new Promise((_, reject) => {
        cancel = this.services.after(BOT_PATIENCE, () =>
          reject(new Error(`It took over ${BOT_PATIENCE / 1000} seconds.`)),
        );
      });
      return await Promise.race([this.services.botOf(game)?.(view, context), tooSlow]);
    } catch (thrown) {
      if (!this.isClosed)
        this.failure('failed', `The bot for seat ${context.seat} failed, so it plays at random.`, thrown);
      return undefined;
    } finally {
      cancel?.();
    }
  }

  private pause(milliseconds: number): Promise<void> {
    return new Promise((resolve) => this.services.after(milliseconds, resolve));
  }

  /** Reports a fault with its cause, and returns an error for clients that leaves the cause out, since it may hold secrets. */
  private failure(code: string, message: string, cause: unknown): HostError {
    this.services.report(new Error(`Match ${this.ledger.id}: ${message}`, { cause }));
    return new HostError(code, message);
  }
}
