import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Database from 'libsql';
import { memoryStore, sqliteStore } from 'rollstep/host';
import { describe, expect, it, onTestFinished } from 'vitest';
import { conformance, databaseConformance, opened, range, row } from './conformance.js';

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), 'rollstep-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "Ada's matches.db");
}

function runSql(file, sql) {
  const db = new Database(file);
  db.exec(sql);
  db.close();
}

describe('memoryStore', () => {
  conformance(() => {
    const store = memoryStore();
    return () => store;
  });
});

describe('sqliteStore', () => {
  databaseConformance(() => {
    const file = newFile();
    return () => sqliteStore(file);
  });

  it('commits the appends of many matches together', async () => {
    const file = newFile();
    const store = await opened(sqliteStore(file));
    const before = statSync(`${file}-wal`).size;
    await Promise.all(range(100).map((at) => store.append([row(`m${at}`, 0)])));
    // Each commit adds at least one page of 4,096 bytes to the write-ahead log.
    expect(statSync(`${file}-wal`).size - before).toBeLessThan(5 * 4096);
  });

  it('writes few pages for a move in each of many long matches', async () => {
    const file = newFile();
    const matches = range(100).map((at) => `m${at}`);
    const first = await opened(sqliteStore(file));
    await Promise.all(matches.map((id) => first.append(range(50).map((at) => row(id, at, `"${'x'.repeat(99)}"`)))));
    await first.close();
    const store = await opened(sqliteStore(file));
    await store.append([row('other', 0)]);
    const before = statSync(`${file}-wal`).size;
    await Promise.all(matches.map((id) => store.append([row(id, 50)])));
    expect(statSync(`${file}-wal`).size - before).toBeLessThan(5 * 4096);
  });

  it('knows which revisions are taken, before and after it files its journal', async () => {
    const store = await opened(sqliteStore(newFile()));
    const appendToAll = (revision) => Promise.all(range(300).map((at) => store.append([row(`m${at}`, revision)])));
    for (const revision of range(16)) {
      expect(new Set(await appendToAll(revision))).toEqual(new Set([true]));
      expect(new Set(await appendToAll(revision))).toEqual(new Set([false]));
    }
    expect(await store.read('m7', 0)).toEqual(range(16).map((at) => `"m7${at}"`));
  });

  it.each([
    ['a crash left a row in its journal', `INSERT INTO journal VALUES ('a', 1, '"a1"')`],
    [
      'its tables have version 1',
      `INSERT INTO entries VALUES ('a', 1, '"a1"'); DROP TABLE journal; PRAGMA user_version = 1`,
    ],
  ])('opens a file whole if %s', async (_, sql) => {
    const file = newFile();
    const first = await opened(sqliteStore(file));
    await first.append([row('a', 0)]);
    await first.close();
    runSql(file, sql);
    const store = await opened(sqliteStore(file));
    expect([await store.append([row('a', 1)]), await store.append([row('a', 2)])]).toEqual([false, true]);
    expect(await store.read('a', 0)).toEqual(['"a0"', '"a1"', '"a2"']);
  });

  it.each(['is new', 'was left empty'])('lets only its owner read a file that %s', async (kind) => {
    const file = newFile();
    if (kind !== 'is new') writeFileSync(file, '', { mode: 0o644 });
    await (await opened(sqliteStore(file))).append([row('a', 0)]);
    const modes = readdirSync(dirname(file)).map((name) => statSync(join(dirname(file), name)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600]);
  });

  it('refuses a second host, in this process or another, until it is closed', async () => {
    const file = newFile();
    const script = `import('rollstep/host').then(({ sqliteStore }) => sqliteStore(process.argv[1]).open())`;
    const openElsewhere = () => spawnSync(process.execPath, ['-e', script, file], { encoding: 'utf8' });
    const refusal = `The store ${file} cannot be opened. Another host is using it.`;
    await (await opened(sqliteStore(file))).close();
    const first = await opened(sqliteStore(file));
    await expect(opened(sqliteStore(file))).rejects.toThrow(refusal);
    expect(openElsewhere().stderr).toContain(refusal);
    expect(await first.append([row('a', 0)])).toBe(true);
    await first.close();
    await expect(first.append([row('a', 1)])).rejects.toThrow('The store is closed.');
    expect(openElsewhere().status).toBe(0);
  });

  it.each([
    ['text', (file) => writeFileSync(file, 'Dear diary\n'.repeat(99)), 'not a rollstep store'],
    ['one letter', (file) => writeFileSync(file, 'x'), 'not a rollstep store'],
    ["another program's tables", (file) => runSql(file, 'CREATE TABLE entries (word)'), 'not a rollstep store'],
    [
      'newer tables',
      async (file) => {
        await (await opened(sqliteStore(file))).close();
        runSql(file, 'PRAGMA user_version = 3');
      },
      'Its tables have version 3, and this rollstep knows 2.',
    ],
  ])('refuses a file of %s, and leaves it as it was', async (_, write, reason) => {
    const file = newFile();
    await Promise.resolve(write(file));
    const look = () => [readdirSync(dirname(file)), statSync(file).mode, readFileSync(file, 'hex')];
    const before = look();
    await expect(opened(sqliteStore(file))).rejects.toThrow(reason);
    expect(look()).toEqual(before);
  });

  it('names a path that it cannot use', async () => {
    const file = join(newFile(), 'deeper.db');
    await expect(opened(sqliteStore(file))).rejects.toThrow(`The store ${file} cannot be opened. ENOENT`);
    expect(() => sqliteStore(':memory:')).toThrow('use memoryStore()');
  });
});
