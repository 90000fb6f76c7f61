// A store that several hosts can share. The key (match, revision) decides which of two hosts made a change, so no host
// owns a match, and none has to be found dead before another takes over.
import type { Client, ClientConfig, Pool } from 'pg';
import { RollstepError } from 'rollstep';
import { type Append, GroupCommit, summariesOf } from './batch.js';
import { Channel } from './postgres-channel.js';
import type { Store } from './store.js';

const TABLES_VERSION = 1;

/** The advisory lock under which one host at a time creates the tables. It spells "Roll" in ASCII. */
const TABLES_LOCK = 0x526f6c6c;

const CREATE_TABLES = `
  CREATE TABLE rollstep_version (version integer NOT NULL);
  INSERT INTO rollstep_version VALUES (${TABLES_VERSION});
  CREATE TABLE rollstep_entries (
    match text COLLATE "C", revision integer, entry text NOT NULL, PRIMARY KEY (match, revision)
  );
  CREATE TABLE rollstep_matches (
    position bigint GENERATED ALWAYS AS IDENTITY, id text COLLATE "C" PRIMARY KEY,
    game text NOT NULL, status text NOT NULL, listing text, wake_at double precision
  );
  CREATE INDEX rollstep_matches_listed ON rollstep_matches (game, position) WHERE listing IS NOT NULL;
  CREATE INDEX rollstep_matches_due ON rollstep_matches (wake_at) WHERE wake_at IS NOT NULL;
  CREATE INDEX rollstep_matches_unfinished ON rollstep_matches (status) WHERE status <> 'over'`;

// One statement stores a whole batch. An append is won by inserting its first row, and only then are its other rows and
// its summary written. Every host takes the keys in the same order, so two batches cannot each wait for the other.
// The last line makes the commit wait for the disk even in a database that is set not to.
const APPEND = `
  WITH given AS (
    SELECT * FROM json_to_recordset($1) AS (match text, revision integer, entry text, "isFirst" boolean)
  ), won AS (
    INSERT INTO rollstep_entries SELECT match, revision, entry FROM given WHERE "isFirst" ORDER BY match COLLATE "C"
    ON CONFLICT DO NOTHING RETURNING match
  ), others AS (
    INSERT INTO rollstep_entries SELECT match, revision, entry FROM given
    WHERE NOT "isFirst" AND match IN (SELECT match FROM won)
  ), summaries AS (
    INSERT INTO rollstep_matches (id, game, status, listing, wake_at)
    SELECT match, game, status, listing, "wakeAt"
    FROM ROWS FROM (
      json_to_recordset($2) AS (match text, game text, status text, listing text, "wakeAt" double precision)
    ) WITH ORDINALITY
    WHERE match IN (SELECT match FROM won) ORDER BY ordinality
    ON CONFLICT (id) DO UPDATE
    SET game = excluded.game, status = excluded.status, listing = excluded.listing, wake_at = excluded.wake_at
  )
  SELECT array(SELECT match FROM won),
    CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END`;

const LATEST_REVISIONS = `
  SELECT id, revision FROM unnest($1::text[]) AS id,
  LATERAL (SELECT revision FROM rollstep_entries WHERE match = id ORDER BY revision DESC LIMIT 1) AS latest`;

/** Connecting, or a query, has failed if it takes this many milliseconds. */
const [CONNECT_PATIENCE, QUERY_PATIENCE] = [5000, 30_000];

interface Connection {
  readonly pool: Pool;
  readonly channel: Channel;
  readonly appends: GroupCommit;
}

/**
 * Makes a store in the Postgres database at `url`, which any number of hosts may share. It needs the package `pg`. Its
 * tables have names that start with `rollstep_`, and are created if there are none. While the database is down nothing
 * is acknowledged, and the store connects again by itself. Hosts hear of each other through LISTEN, so the URL must not
 * lead to a pooler in transaction mode.
 *
 * @example
 * ```ts
 * import { postgresStore } from 'rollstep/host';
 *
 * // It connects once it is given to `createHost({ games, store })`.
 * const store = postgresStore('postgres://games@localhost/games');
 * console.log(store.isShared); // true
 * ```
 */
export function postgresStore(url: string): Store {
  // The URL is never quoted in an error, since it may hold a password.
  if (typeof url !== 'string' || !/^postgres(ql)?:\/\//.test(url))
    throw new RollstepError('invalid-argument', 'postgresStore needs a URL, such as postgres://user@localhost/games.');
  let connection: Connection | undefined;

  function connected(): Connection {
    if (!connection) throw new Error('The store is closed.');
    return connection;
  }

  const query = async <Columns extends unknown[]>(text: string, ...values: unknown[]): Promise<Columns[]> =>
    (await connected().pool.query<Columns>({ text, values, rowMode: 'array' })).rows;

  const column = async (text: string, ...values: unknown[]): Promise<string[]> =>
    (await query<[string]>(text, ...values)).map(([value]) => value);

  async function commit(appends: readonly Append[]): Promise<boolean[]> {
    const given = appends.flatMap((rows) =>
      rows.map(({ match, revision, entry }, at) => ({ match, revision, entry, isFirst: at === 0 })),
    );
    const [result] = await query<[string[]]>(APPEND, JSON.stringify(given), JSON.stringify(summariesOf(appends)));
    const won = new Set(result![0]);
    // A NOTIFY inside the transaction would take a lock that makes the commits of all hosts wait for the disk in turn.
    for (const { match, revision } of appends.map((rows) => rows.at(-1)!))
      if (won.has(match)) connected().channel.send({ match, revision });
    return appends.map((rows) => won.has(rows[0]!.match));
  }

  return {
    isShared: true,
    async open(peers) {
      const { default: pg } = await import('pg').catch((cause: unknown) => {
        throw new Error('The Postgres store needs the package pg, which cannot be loaded. Run: npm install pg', {
          cause,
        });
      });
      const config: ClientConfig = {
        connectionString: url,
        fallback_application_name: 'rollstep',
        connectionTimeoutMillis: CONNECT_PATIENCE,
        query_timeout: QUERY_PATIENCE,
        keepAlive: true,
      };
      const channel = new Channel(() => new pg.Client(config), peers);
      try {
        await prepareTables(new pg.Client(config));
        await channel.listen();
      } catch (cause) {
        await channel.close();
        const { message, code } = cause as NodeJS.ErrnoException;
        throw new Error(`The Postgres store cannot be opened: ${message || code}`, { cause });
      }
      // The pool drops an idle connection that fails, and the next query makes a new one.
      const pool = new pg.Pool(config).on('error', () => undefined);
      connection = { pool, channel, appends: new GroupCommit({ commit, isRefusal }) };
    },
    append: async (rows) => connected().appends.append(rows),
    read: async (match, from) =>
      isStorable(match)
        ? column(
            'SELECT entry FROM rollstep_entries WHERE match = $1 AND revision >= $2 ORDER BY revision',
            match,
            from,
          )
        : [],
    revisions: async (ids) => new Map(await query<[string, number]>(LATEST_REVISIONS, ids.filter(isStorable))),
    list: (game, limit) =>
      column(
        'SELECT listing FROM rollstep_matches WHERE game = $1 AND listing IS NOT NULL ORDER BY position DESC LIMIT $2',
        game,
        limit,
      ),
    due: (time) => column('SELECT id FROM rollstep_matches WHERE wake_at <= $1', time),
    countUnfinished: async () =>
      Number((await column("SELECT count(*) FROM rollstep_matches WHERE status <> 'over'"))[0]),
    announce: (message) => connection?.channel.send({ message }),
    async close() {
      await connection?.appends.close();
      const closing = connection;
      connection = undefined;
      await Promise.all([closing?.channel.close(), closing?.pool.end()]);
    },
  };
}

/** Postgres refuses text that holds the character U+0000, so no match has such an id. */
const isStorable = (id: string): boolean => !id.includes('\0');

/** These classes of SQLSTATE are for bad data, a broken constraint, and data that is too large. */
const isRefusal = (thrown: unknown): boolean => /^(22|23|54)/.test((thrown as { code?: string }).code ?? '');

/** Creates the tables if there are none, and throws if they are of a newer version. It uses the client up. */
async function prepareTables(client: Client): Promise<void> {
  // A lost connection also fails the query that is under way, which is where it is handled.
  client.on('error', () => undefined);
  try {
    await client.connect();
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${TABLES_LOCK})`);
    const found = await client.query("SELECT WHERE to_regclass('rollstep_version') IS NOT NULL");
    if (found.rowCount === 0) await client.query(CREATE_TABLES);
    const { rows } = await client.query<{ version: number }>('SELECT version FROM rollstep_version');
    const version = rows[0]?.version;
    if (version !== TABLES_VERSION)
      throw new Error(
        `its tables have version ${version}, and this rollstep knows ${TABLES_VERSION}. Upgrade rollstep.`,
      );
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
}
