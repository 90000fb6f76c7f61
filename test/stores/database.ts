// Gives each Postgres test a database of its own.
import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import { onTestFinished } from 'vitest';

export const serverUrl = process.env.ROLLSTEP_POSTGRES_URL;
if (!serverUrl)
  throw new Error(
    'Set ROLLSTEP_POSTGRES_URL to a server where the tests may create databases, or run: .ci/with-postgres npm run test:postgres',
  );

export async function runSql(url, sql) {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** Returns the URL of an empty database, which is dropped after the test. */
export async function newDatabase() {
  const name = `rollstep_${randomUUID().replaceAll('-', '')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  onTestFinished(() => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}

/** Ends every connection to a database and refuses new ones, as a restart does, until the returned function is called. */
export async function takeDown(url) {
  const name = new URL(url).pathname.slice(1);
  await runSql(serverUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await runSql(serverUrl, `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);
  return () => runSql(serverUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
}
