import { postgresStore } from 'rollstep/host';
import { expect, it, vi } from 'vitest';
import { databaseConformance, opened, range, row, withSummary } from './conformance.js';
import { newDatabase, runSql, takeDown } from './database.js';

const patiently = { timeout: 10_000 };

async function listening(url) {
  const heard = [];
  const hear = (...news) => heard.push(news.join(' '));
  return { heard, store: await opened(postgresStore(url), { onAppend: hear, onAnnounce: hear }) };
}

databaseConformance(async () => {
  const url = await newDatabase();
  return () => postgresStore(url);
});

it('creates its tables once when many hosts start together', async () => {
  const url = await newDatabase();
  await Promise.all(range(6).map(() => opened(postgresStore(url))));
  expect(await runSql(url, 'TABLE rollstep_version')).toEqual([{ version: 1 }]);
});

it('refuses newer tables', async () => {
  const url = await newDatabase();
  await runSql(url, 'CREATE TABLE rollstep_version AS SELECT 2 AS version');
  await expect(opened(postgresStore(url))).rejects.toThrow('its tables have version 2, and this rollstep knows 1.');
  expect(await runSql(url, "SELECT FROM pg_tables WHERE tablename LIKE 'rollstep%'")).toHaveLength(1);
});

it('says why it cannot connect', async () => {
  const url = await newDatabase();
  await expect(opened(postgresStore(`${url}_2`))).rejects.toThrow(/^The Postgres store cannot be opened: .*_2/);
  expect(() => postgresStore('matches.db')).toThrow('postgresStore needs a URL');
});

it('commits the appends of many matches together, and waits for the disk even where that is not the default', async () => {
  const url = await newDatabase();
  const store = await opened(postgresStore(`${url}?options=-c%20synchronous_commit%3Doff`));
  await runSql(
    url,
    `CREATE TABLE commits (id xid8, setting text);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      INSERT INTO commits VALUES (pg_current_xact_id(), current_setting('synchronous_commit')); RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER note AFTER INSERT ON rollstep_entries INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()`,
  );
  await Promise.all(range(100).map((at) => store.append([row(`m${at}`, 0)])));
  expect(await runSql(url, 'SELECT setting, count(*) FROM commits GROUP BY id, setting')).toEqual([
    { setting: 'on', count: '100' },
  ]);
});

it('gives each key to one of two hosts, whose batches come in opposite orders', async () => {
  const url = await newDatabase();
  const stores = [await opened(postgresStore(url)), await opened(postgresStore(url))];
  const ids = range(500).map((at) => `m${at}`);
  for (const revision of [0, 2, 4, 6, 8, 10]) {
    const appendAll = (host, order) =>
      Promise.all(
        order.map((id) => stores[host].append([withSummary(id, revision), row(id, revision + 1, `${host}`)])),
      );
    const [first, second] = await Promise.all([appendAll(0, ids), appendAll(1, ids.toReversed())]);
    expect(second.toReversed()).toEqual(first.map((won) => !won));
    expect(await stores[0].read('m7', revision + 1)).toEqual([first[7] ? '0' : '1']);
  }
});

it('tells other hosts of appends and announcements, in order, and never itself', async () => {
  const url = await newDatabase();
  const [ada, bo] = [await listening(url), await listening(url)];
  await runSql(url, "NOTIFY rollstep, 'not from a host'");
  await ada.store.append([row('a', 0), row('a', 1)]);
  await ada.store.append([row('a', 1)]);
  for (const message of ['here', 'gone', 'x'.repeat(9000), 'here']) ada.store.announce(message);
  await expect.poll(() => bo.heard, patiently).toEqual(['a 1', 'here', 'gone', 'here']);
  bo.store.announce('hello');
  await expect.poll(() => ada.heard, patiently).toEqual(['hello']);
});

it('rejects while the database is down, and then stores and listens again', async () => {
  const url = await newDatabase();
  const [ada, bo] = [await listening(url), await listening(url)];
  await ada.store.append([row('a', 0)]);
  const bringUp = await takeDown(url);
  await expect(ada.store.append([row('a', 1)])).rejects.toThrow(/connection/i);
  await expect(bo.store.read('a', 0)).rejects.toThrow(/connection/i);
  ada.store.announce('lost');
  await bringUp();
  expect(await ada.store.append([row('a', 1)])).toBe(true);
  await vi.waitFor(() => {
    ada.store.announce('back');
    expect(bo.heard).toContain('back');
  }, patiently);
  expect(await bo.store.read('a', 0)).toEqual(['"a0"', '"a1"']);
});
