// The default store, which is one SQLite file. It needs no set-up, and serves one host at a time.
import type Database from 'libsql';
import type { Row, Store } from './store.js';

/** Makes a store in the SQLite file at `path`, which is created if there is none. */
export function sqliteStore(path: string): Store {
  let db: Database.Database;
  const column = (sql: string, ...values: unknown[]): string[] =>
    db
      .prepare(sql)
      .raw()
      .all(values)
      .map((row) => (row as string[])[0]!);
  function insert({ match, revision, entry, summary }: Row): void {
    db.prepare('INSERT INTO entries VALUES (?, ?, ?)').run([match, revision, entry]);
    if (summary)
      db.prepare('INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?)').run([
        match,
        summary.game,
        summary.status,
        summary.listing,
        summary.wakeAt,
      ]);
  }
  return {
    isShared: false,
    async open() {
      db = new (await import('libsql')).default(path);
      db.exec(`CREATE TABLE IF NOT EXISTS entries (match TEXT, revision INTEGER, entry TEXT, PRIMARY KEY (match, revision));
        CREATE TABLE IF NOT EXISTS matches (id TEXT PRIMARY KEY, game TEXT, status TEXT, listing TEXT, wake_at INTEGER)`);
    },
    async append(rows) {
      if (
        column('SELECT 1 FROM entries WHERE match = ? AND revision = ?', rows[0]!.match, rows[0]!.revision).length > 0
      )
        return false;
      db.transaction(() => rows.forEach(insert))();
      return true;
    },
    read: async (match, from) =>
      column('SELECT entry FROM entries WHERE match = ? AND revision >= ? ORDER BY revision', match, from),
    revisions: async (ids) =>
      new Map(
        ids.flatMap((id) =>
          column('SELECT max(revision) FROM entries WHERE match = ? GROUP BY match', id).map((latest) => [
            id,
            Number(latest),
          ]),
        ),
      ),
    list: async (game, limit) =>
      column(
        'SELECT listing FROM matches WHERE game = ? AND listing IS NOT NULL ORDER BY rowid DESC LIMIT ?',
        game,
        limit,
      ),
    due: async (time) => column('SELECT id FROM matches WHERE wake_at <= ?', time),
    countUnfinished: async () => Number(column("SELECT count(*) FROM matches WHERE status <> 'over'")[0]),
    announce() {},
    close: async () => void db.close(),
  };
}
