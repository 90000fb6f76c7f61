// The default store, which is one SQLite file. It needs no set-up, and serves one host at a time.
import { appendFileSync, chmodSync, existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type Database from 'libsql';
import { RollstepError } from 'rollstep';
import { type Append, GroupCommit, summariesOf } from './batch.js';
import type { Store } from './store.js';

/** The mark in the header of a file that is ours. It spells "Roll" in ASCII. */
const APPLICATION_ID = 0x526f6c6c;

const TABLES_VERSION = 1;

const CREATE_TABLES = `
  BEGIN;
  CREATE TABLE store.entries (
    match TEXT NOT NULL, revision INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (match, revision)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE store.matches (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL, status TEXT NOT NULL, listing TEXT, wake_at REAL
  ) STRICT;
  CREATE INDEX store.matches_listed ON matches (game, position) WHERE listing IS NOT NULL;
  CREATE INDEX store.matches_due ON matches (wake_at) WHERE wake_at IS NOT NULL;
  CREATE INDEX store.matches_unfinished ON matches (status) WHERE status <> 'over';
  PRAGMA store.application_id = ${APPLICATION_ID};
  PRAGMA store.user_version = ${TABLES_VERSION};
  COMMIT`;

// A call into libsql costs more than storing a row does, so each statement takes all its rows as one JSON array.
const STATEMENTS = {
  insertEntries: 'INSERT INTO entries SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)',
  // Without a WHERE, SQLite would read the ON as part of a join.
  saveSummaries: `
    INSERT INTO matches (id, game, status, listing, wake_at)
    SELECT value ->> 'match', value ->> 'game', value ->> 'status', value ->> 'listing', value ->> 'wakeAt'
    FROM json_each(?) WHERE true
    ON CONFLICT (id) DO UPDATE
    SET game = excluded.game, status = excluded.status, listing = excluded.listing, wake_at = excluded.wake_at`,
  read: 'SELECT entry FROM entries WHERE match = ? AND revision >= ? ORDER BY revision',
  latest: 'SELECT revision FROM entries WHERE match = ? ORDER BY revision DESC LIMIT 1',
  list: 'SELECT listing FROM matches WHERE game = ? AND listing IS NOT NULL ORDER BY position DESC LIMIT ?',
  due: 'SELECT id FROM matches WHERE wake_at <= ?',
  countUnfinished: "SELECT count(*) FROM matches WHERE status <> 'over'",
};

type StatementName = keyof typeof STATEMENTS;

interface Connection {
  readonly db: Database.Database;
  readonly statements: Readonly<Record<StatementName, Database.Statement>>;
  readonly appends: GroupCommit;
}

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

  const select = <Value>(name: StatementName, ...values: (string | number)[]): Value[] =>
    connected().statements[name].pluck().all(values) as Value[];

  function commit(appends: readonly Append[]): boolean[] {
    const { db, statements } = connected();
    const entries = JSON.stringify(appends.flat().map(({ match, revision, entry }) => [match, revision, entry]));
    const summaries = summariesOf(appends);
    try {
      // Most moves leave the summary as it was, and a single statement is a transaction by itself.
      if (summaries.length > 0) db.exec('BEGIN');
      statements.insertEntries.run([entries]);
      if (summaries.length > 0) {
        statements.saveSummaries.run([JSON.stringify(summaries)]);
        db.exec('COMMIT');
      }
      return appends.map(() => true);
    } catch (thrown) {
      if (db.inTransaction) db.exec('ROLLBACK');
      if (appends.length === 1 && codeOf(thrown) === 'SQLITE_CONSTRAINT_PRIMARYKEY') return [false];
      throw thrown;
    }
  }

  return {
    isShared: false,
    async open() {
      const db = await openFile(file);
      const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, db.prepare(sql)]);
      connection = {
        db,
        statements: Object.fromEntries(prepared) as Connection['statements'],
        appends: new GroupCommit({ commit, isRefusal: (thrown) => /^SQLITE_(CONSTRAINT|TOOBIG)/.test(codeOf(thrown)) }),
      };
    },
    append: async (rows) => connected().appends.append(rows),
    read: async (match, from) => select('read', match, from),
    revisions: async (ids) =>
      new Map(ids.flatMap((id) => select<number>('latest', id).map((latest) => [id, latest] as const))),
    list: async (game, limit) => select('list', game, limit),
    due: async (time) => select('due', time),
    countUnfinished: async () => select<number>('countUnfinished')[0]!,
    announce() {},
    async close() {
      await connection?.appends.close();
      if (connection) closeFile(connection.db);
      connection = undefined;
    },
  };
}

const codeOf = (thrown: unknown): string => (thrown as { code?: string }).code ?? '';

/**
 * Opens and locks the file. libsql keeps a closed connection alive until its statements have been garbage collected, and
 * the lock with it. So the file is attached to an empty database in memory, from which it can be detached at once.
 */
async function openFile(file: string): Promise<Database.Database> {
  const { default: Sqlite } = await import('libsql').catch((cause: unknown) => {
    throw new Error('The SQLite store needs the package libsql, which cannot be loaded. Run: npm install libsql', {
      cause,
    });
  });
  const db = new Sqlite(':memory:');
  let isAttached = false;
  try {
    // A file that exists is not opened here, since closing it would drop any lock that this process has on it.
    if (!existsSync(file)) appendFileSync(file, '', { mode: 0o600 });
    // SQLite would take a device, or a file of one byte, for an empty database.
    const stats = statSync(file);
    if (!stats.isFile() || stats.size === 1) throw new Error(NOT_OURS);
    // The lock is the operating system's, so it ends with the process, however that ends.
    db.exec('PRAGMA locking_mode = EXCLUSIVE');
    db.prepare('ATTACH ? AS store').run([file]);
    isAttached = true;
    const isNew = checkTables(db);
    chmodSync(file, 0o600);
    // On macOS only fullfsync reaches the disk itself.
    db.exec('PRAGMA store.journal_mode = WAL; PRAGMA store.synchronous = FULL; PRAGMA fullfsync = ON');
    db.exec(isNew ? CREATE_TABLES : 'BEGIN IMMEDIATE; COMMIT');
    return db;
  } catch (cause) {
    if (isAttached) closeFile(db);
    else db.close();
    const reason = codeOf(cause).startsWith('SQLITE_BUSY')
      ? 'Another host is using it. Stop that host, or choose another file. Hosts can share only a Postgres store.'
      : codeOf(cause) === 'SQLITE_NOTADB'
        ? NOT_OURS
        : (cause as Error).message;
    throw new Error(`The store ${file} cannot be opened. ${reason}`, { cause });
  }
}

const NOT_OURS = 'It is not a rollstep store. Choose another file.';

/** Returns whether the database is empty. Throws if it holds anything but tables that this version can use. */
function checkTables(db: Database.Database): boolean {
  const numberFrom = (sql: string): number => db.prepare(sql).pluck().all()[0] as number;
  const owner = numberFrom('PRAGMA store.application_id');
  const version = numberFrom('PRAGMA store.user_version');
  if (owner === 0 && version === 0 && numberFrom('SELECT count(*) FROM store.sqlite_schema') === 0) return true;
  if (owner !== APPLICATION_ID) throw new Error(NOT_OURS);
  if (version > TABLES_VERSION)
    throw new Error(`Its tables have version ${version}, and this rollstep knows ${TABLES_VERSION}. Upgrade rollstep.`);
  return false;
}

function closeFile(db: Database.Database): void {
  if (db.inTransaction) db.exec('ROLLBACK');
  db.exec('DETACH store');
  db.close();
}
