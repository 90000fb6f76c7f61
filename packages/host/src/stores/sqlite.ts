// The default store, which is one SQLite file. It needs no set-up, and serves one host at a time.
//
// The table `entries` is sorted by match, so a commit there would write a page for each match that moved. New rows go to
// the end of the table `journal` instead, where they share pages and are just as durable. Now and then they are filed.
import { resolve } from 'node:path';
import type Database from 'libsql';
import { RollstepError } from 'rollstep';
import { type Append, type BatchWriter, GroupCommit, summariesOf } from './batch.js';
import { closeFile, codeOf, openFile } from './sqlite-file.js';
import type { Store } from './store.js';

/** The journal is filed once it has this many rows or matches. Every table waits meanwhile, so it must stay short. */
const [JOURNAL_ROWS, JOURNAL_MATCHES] = [4000, 400];

// A call into libsql costs more than storing a row does, so each statement takes all its rows as one JSON array.
const STATEMENTS = {
  addToJournal: 'INSERT INTO journal SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)',
  // Without a WHERE, SQLite would read the ON as part of a join.
  saveSummaries: `
    INSERT INTO matches (id, game, status, listing, wake_at)
    SELECT value ->> 'match', value ->> 'game', value ->> 'status', value ->> 'listing', value ->> 'wakeAt'
    FROM json_each(?) WHERE true
    ON CONFLICT (id) DO UPDATE
    SET game = excluded.game, status = excluded.status, listing = excluded.listing, wake_at = excluded.wake_at`,
  fileJournal: 'INSERT INTO entries SELECT * FROM journal ORDER BY match, revision',
  emptyJournal: 'DELETE FROM journal',
  read: 'SELECT entry FROM entries WHERE match = ? AND revision >= ? ORDER BY revision',
  latest: 'SELECT revision FROM entries WHERE match = ? ORDER BY revision DESC LIMIT 1',
  list: 'SELECT listing FROM matches WHERE game = ? AND listing IS NOT NULL ORDER BY position DESC LIMIT ?',
  due: 'SELECT id FROM matches WHERE wake_at <= ?',
  countUnfinished: "SELECT count(*) FROM matches WHERE status <> 'over'",
};

type StatementName = keyof typeof STATEMENTS;

/**
 * Makes a store in the SQLite file at `path`, which is created if there is none. Each move is on the disk before it is
 * acknowledged. The file holds every match's secrets, so only its owner may read it. It is locked while a host has it
 * open, and a second host is refused.
 *
 * @example
 * ```ts
 * import { mkdtempSync, rmSync } from 'node:fs';
 * import { tmpdir } from 'node:os';
 * import { join } from 'node:path';
 * import { dragon } from 'rollstep/dragon';
 * import { createHost, sqliteStore } from 'rollstep/host';
 *
 * const folder = mkdtempSync(join(tmpdir(), 'dragon-'));
 * const host = await createHost({ games: [dragon], store: sqliteStore(join(folder, 'matches.db')) });
 * await host.close();
 * rmSync(folder, { recursive: true });
 * ```
 */
export function sqliteStore(path: string): Store {
  if (typeof path !== 'string' || path === '' || path === ':memory:')
    throw new RollstepError('invalid-argument', 'sqliteStore needs the path of a file. For none, use memoryStore().');
  const file = resolve(path);
  let connection: Connection | undefined;

  function connected(): Connection {
    if (!connection) throw new Error('The store is closed.');
    return connection;
  }

  return {
    isShared: false,
    async open() {
      connection = new Connection(await openFile(file));
    },
    append: async (rows) => connected().appends.append(rows),
    read: async (match, from) => connected().read(match, from),
    async revisions(ids) {
      const latest = ids.map((id) => [id, connected().latest(id)] as const);
      return new Map(latest.filter(([, revision]) => revision >= 0));
    },
    list: async (game, limit) => connected().select('list', game, limit),
    due: async (time) => connected().select('due', time),
    countUnfinished: async () => connected().select<number>('countUnfinished')[0]!,
    announce() {},
    async close() {
      await connection?.appends.close();
      const closing = connection;
      connection = undefined;
      closing?.close();
    },
  };
}

/** An open file. */
class Connection implements BatchWriter {
  readonly appends = new GroupCommit(this);
  private readonly statements: Readonly<Record<StatementName, Database.Statement>>;
  /**
   * The latest revision of each match in the journal. No other host can write to the file, so this takes the place of a
   * key. It is `undefined` when the journal may hold anything, which is at the start and after a write has failed.
   */
  private journal: Map<string, number> | undefined = undefined;
  private journalRows = 0;

  constructor(private readonly db: Database.Database) {
    const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, db.prepare(sql)]);
    this.statements = Object.fromEntries(prepared) as Connection['statements'];
  }

  select<Value>(name: StatementName, ...values: (string | number)[]): Value[] {
    return this.statements[name].pluck().all(values) as Value[];
  }

  read(match: string, from: number): string[] {
    if (this.journal?.has(match) !== false) this.fileJournal();
    return this.select('read', match, from);
  }

  /** Returns the latest revision of a match, or -1 if it has none. */
  latest(match: string): number {
    return (this.journal ?? this.fileJournal()).get(match) ?? this.select<number>('latest', match)[0] ?? -1;
  }

  commit(appends: readonly Append[]): boolean[] {
    const { statements } = this;
    const hasRoom = this.journal && this.journalRows < JOURNAL_ROWS && this.journal.size < JOURNAL_MATCHES;
    const journal = hasRoom ? this.journal! : this.fileJournal();
    const areFree = appends.map(([first]) => first!.revision > this.latest(first!.match));
    const free = appends.filter((_, at) => areFree[at]);
    const [rows, summaries] = [free.flat(), summariesOf(free)];
    this.transaction(() => {
      statements.addToJournal.run([JSON.stringify(rows.map(({ match, revision, entry }) => [match, revision, entry]))]);
      if (summaries.length > 0) statements.saveSummaries.run([JSON.stringify(summaries)]);
    });
    for (const { match, revision } of rows) journal.set(match, revision);
    this.journalRows += rows.length;
    return areFree;
  }

  isRefusal(thrown: unknown): boolean {
    return /^SQLITE_(CONSTRAINT|TOOBIG)/.test(codeOf(thrown));
  }

  /** Files the journal, so that a closed file has all its rows in `entries`, and closes the file. */
  close(): void {
    try {
      this.fileJournal();
    } catch {
      // The rows are safe in the journal, and the next host files them.
    }
    closeFile(this.db);
  }

  /** Moves the journal's rows to `entries`, and returns the empty journal. */
  private fileJournal(): Map<string, number> {
    this.transaction(() => {
      this.statements.fileJournal.run([]);
      this.statements.emptyJournal.run([]);
    });
    this.journalRows = 0;
    return (this.journal = new Map());
  }

  private transaction(write: () => void): void {
    const { db } = this;
    try {
      db.exec('BEGIN');
      write();
      db.exec('COMMIT');
    } catch (thrown) {
      this.journal = undefined;
      if (db.inTransaction) db.exec('ROLLBACK');
      throw thrown;
    }
  }
}
