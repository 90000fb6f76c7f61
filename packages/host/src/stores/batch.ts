// Group commit. Waiting for the disk costs about as much for a hundred rows as for one, so the appends that arrive at
// about the same time are stored in one transaction.
import type { Row, Summary } from './store.js';

/** The rows of one call of `append`. */
export type Append = readonly Row[];

/** How a database stores a batch. */
export interface BatchWriter {
  /** Stores appends, each to a different match, in one transaction. Says of each whether its first revision was free. */
  commit(appends: readonly Append[]): boolean[] | Promise<boolean[]>;
  /** Whether an error from `commit` means that some row was refused, and that nothing was stored. */
  isRefusal(thrown: unknown): boolean;
}

interface Waiting {
  readonly rows: Append;
  readonly resolve: (isStored: boolean) => void;
  readonly reject: (thrown: unknown) => void;
}

/** Just after a batch of `BUSY_BATCH` appends or more, the next one gathers for `GATHERING` milliseconds. Any other goes at once. */
const [BUSY_BATCH, GATHERING] = [4, 4];

/** Queues appends, and commits them in batches, one batch at a time. */
export class GroupCommit {
  private waiting: Waiting[] = [];
  private draining: Promise<void> | undefined = undefined;
  private busyUntil = 0;
  private isClosed = false;

  constructor(private readonly writer: BatchWriter) {}

  /** Does what `Store.append` promises. */
  append(rows: Append): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error('The store is closed.');
      if (rows.length === 0) throw new Error('An append needs at least one row.');
      this.waiting.push({ rows, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  /** Refuses further appends, and waits for those that are under way. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.draining;
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      // Everything that is read from the sockets meanwhile joins the batch.
      const isBusy = performance.now() < this.busyUntil;
      await new Promise((resolve) => (isBusy ? setTimeout(resolve, GATHERING) : setImmediate(resolve)));
      const batch = this.takeBatch();
      await this.commit(batch);
      this.busyUntil = batch.length >= BUSY_BATCH ? performance.now() + GATHERING : 0;
    }
    this.draining = undefined;
  }

  /** Takes each match's first append from the queue. A second one may depend on it, and so waits for the next batch. */
  private takeBatch(): Waiting[] {
    const batch = new Map<string, Waiting>();
    const later: Waiting[] = [];
    for (const append of this.waiting) {
      const { match } = append.rows[0]!;
      if (batch.has(match)) later.push(append);
      else batch.set(match, append);
    }
    this.waiting = later;
    return [...batch.values()];
  }

  private async commit(batch: readonly Waiting[]): Promise<void> {
    try {
      const stored = await this.writer.commit(batch.map(({ rows }) => rows));
      for (const [at, { resolve }] of batch.entries()) resolve(stored[at]!);
    } catch (thrown) {
      // After any other failure the rows may have been stored, and a second try would take them for another host's.
      if (batch.length === 1 || !this.writer.isRefusal(thrown)) {
        for (const { reject } of batch) reject(thrown);
        return;
      }
      // Halving the batch finds the append that was refused, and stores all the others.
      const half = Math.ceil(batch.length / 2);
      await this.commit(batch.slice(0, half));
      await this.commit(batch.slice(half));
    }
  }
}

/** Returns the summary that each append leaves its match with, for the appends that change it. */
export function summariesOf(appends: readonly Append[]): (Summary & { readonly match: string })[] {
  return appends.flatMap((rows) => {
    const last = rows.findLast(({ summary }) => summary);
    return last ? [{ match: last.match, ...last.summary! }] : [];
  });
}
