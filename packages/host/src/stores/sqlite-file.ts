// The file of a SQLite store: its tables, which docs/reference/formats.md specifies, and how it is opened and locked.
import { appendFileSync, chmodSync, existsSync, statSync } from 'node:fs';
import type Database from 'libsql';

/** The mark in the header of a file that is ours. It spells "Roll" in ASCII. */
const APPLICATION_ID = 0x526f6c6c;

/** The item at index `n` turns tables of version `n` into those of the next. An empty file has version 0. */
const MIGRATIONS = [
  `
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
  PRAGMA store.application_id = ${APPLICATION_ID}`,
  'CREATE TABLE store.journal (match TEXT NOT NULL, revision INTEGER NOT NULL, entry TEXT NOT NULL) STRICT',
];

const TABLES_VERSION = MIGRATIONS.length;

/** Returns SQLite's name for an error, such as `SQLITE_BUSY`. */
export const codeOf = (thrown: unknown): string => (thrown as { code?: string }).code ?? '';

/**
 * Opens and locks the file. libsql keeps a closed connection alive until its statements have been garbage collected, and
 * the lock with it. So the file is attached to an empty database in memory, from which it can be detached at once.
 */
export async function openFile(file: string): Promise<Database.Database> {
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
    const migrations = MIGRATIONS.slice(versionOfTables(db));
    chmodSync(file, 0o600);
    // On macOS only fullfsync reaches the disk itself.
    db.exec('PRAGMA store.journal_mode = WAL; PRAGMA store.synchronous = FULL; PRAGMA fullfsync = ON');
    db.exec(['BEGIN IMMEDIATE', ...migrations, `PRAGMA store.user_version = ${TABLES_VERSION}`, 'COMMIT'].join(';'));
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

/** Returns 0 if the database is empty. Throws if it holds anything but tables that this version can use. */
function versionOfTables(db: Database.Database): number {
  const numberFrom = (sql: string): number => db.prepare(sql).pluck().all()[0] as number;
  const owner = numberFrom('PRAGMA store.application_id');
  const version = numberFrom('PRAGMA store.user_version');
  if (owner === 0 && version === 0 && numberFrom('SELECT count(*) FROM store.sqlite_schema') === 0) return 0;
  if (owner !== APPLICATION_ID) throw new Error(NOT_OURS);
  if (version > TABLES_VERSION)
    throw new Error(`Its tables have version ${version}, and this rollstep knows ${TABLES_VERSION}. Upgrade rollstep.`);
  return version;
}

/** Closes the file, and gives up its lock. */
export function closeFile(db: Database.Database): void {
  if (db.inTransaction) db.exec('ROLLBACK');
  db.exec('DETACH store');
  db.close();
}
