import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { play, viewTimeline } from 'rollstep/replay';
import { expect, it } from 'vitest';
import deckBuilder from '../../../examples/deck-builder/index.js';
import version1 from '../../../examples/deck-builder/v1.js';
import { host, newFolder } from '../../../test/host/host.js';
import { inSquall, nextMove, playUntil, store } from '../../../test/host/matches.js';
import { memoryStore } from './stores/memory.js';

const GOLDEN = join(import.meta.dirname, '../../../test/golden');
const games = [deckBuilder, version1];
const match = playUntil(deckBuilder, 1, ({ length }) => length === 10);
const LOG = 'v2-from-0.jsonl';
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const contents = (folder) =>
  ['.', ...readdirSync(folder, { recursive: true })].map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, name), 'latin1')];
  });

it('serves a folder of the released server as that server did, and leaves it as it was', async () => {
  const importFrom = join(GOLDEN, 'server-matches');
  const before = contents(importFrom);
  const released = JSON.parse(readFileSync(join(GOLDEN, 'server-replies.json'), 'utf8'));
  const options = { games, importFrom, store: memoryStore() };
  for (const start of ['first', 'second']) {
    const { call, reports, close } = await host(deckBuilder, options);
    for (const { id, tokens, position, history } of Object.values(released)) {
      expect(await call('GET', `/matches/${id}`, tokens[0]), start).toEqual({
        status: 200,
        ...position,
        deadlines: expect.any(Array),
      });
      expect(await call('GET', `/matches/${id}/history`, tokens[0]), start).toEqual({ status: 200, ...history });
    }
    expect(reports).toEqual([]);
    await close();
  }
  const { call } = await host(deckBuilder, options);
  expect(await call('POST', `/matches/${released.waiting.id}/seats`)).toMatchObject({ status: 201, seat: 1 });
  expect(contents(importFrom)).toEqual(before);
});

it.each([
  ['a torn last line', (text) => `${text}{"seat":0,"acti`],
  ['zeros after the last line', (text) => `${text}\0\0\0\0`],
  ['no end to the last line', (text) => text.trimEnd()],
  ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('goes on from a log with %s, and can read it again', async (_, change) => {
  const folder = newFolder();
  const id = store(folder, match);
  edit(join(folder, id, LOG), change);
  const { seat, action } = nextMove(match, 1);
  const options = { importFrom: folder, store: memoryStore() };
  const first = await host(deckBuilder, options);
  expect(await first.act(id, seat, action)).toMatchObject({ status: 200, step: 11 });
  await first.close();

  const { view } = await (await host(deckBuilder, options)).show(id, seat);
  expect(view).toEqual(deckBuilder.view(play(match, action, { seat }).match.state, seat));
});

it.each([
  ['a garbled line', (path) => edit(join(path, LOG), (text) => text.replace('\n', '\n?')), /line 2/i],
  ['a garbled last line that was written whole', (path) => edit(join(path, LOG), (text) => `${text}{\n`), /line 12/i],
  ['an empty log', (path) => edit(join(path, LOG), () => ''), /empty/],
  ['no log', (path) => rmSync(join(path, LOG)), /no log/],
  ['a lost earlier log', (path) => renameSync(join(path, LOG), join(path, 'v2-from-7.jsonl')), /steps are lost/],
  ['garbled seats', (path) => edit(join(path, 'seats.json'), () => '[1'), /seats\.json/],
])('reports a match with %s, serves the others, and imports it once it is mended', async (_, damage, cause) => {
  const folder = newFolder();
  const [bad, good] = [store(folder, match), store(folder, match)];
  const backup = newFolder();
  cpSync(join(folder, bad), backup, { recursive: true });
  damage(join(folder, bad));
  const before = contents(join(folder, bad));
  const options = { importFrom: folder, store: memoryStore() };
  const { show, reports, close } = await host(deckBuilder, options);
  expect(reports).toEqual([expect.stringMatching(cause)]);
  expect(await show(bad, 0)).toMatchObject({ status: 503, error: { code: 'damaged' } });
  expect(await show(good, 0)).toMatchObject({ status: 200, step: 10 });
  expect(contents(join(folder, bad))).toEqual(before);
  await close();

  rmSync(join(folder, bad), { recursive: true });
  cpSync(backup, join(folder, bad), { recursive: true });
  expect(await (await host(deckBuilder, options)).show(bad, 0)).toMatchObject({ status: 200, step: 10 });
});

it('does not acknowledge or play an action that it cannot store', async () => {
  const folder = newFolder();
  const id = store(folder, match);
  const failing = memoryStore();
  const { act, show, reports } = await host(deckBuilder, { importFrom: folder, store: failing });
  await show(id, 0);
  failing.append = () => Promise.reject(new Error('The disk is full.'));
  const { seat, action } = nextMove(match, 1);
  expect(await act(id, seat, action)).toEqual({
    status: 500,
    error: { code: 'failed', message: expect.not.stringContaining('disk') },
  });
  expect(reports).toEqual([expect.stringContaining(id)]);
  expect((await show(id, seat)).step).toBe(10);
});

it('passes over a half-made match, and what is no match', async () => {
  const folder = newFolder();
  const id = store(folder, match);
  renameSync(join(folder, id), join(folder, `${id}.scratch`));
  mkdirSync(join(folder, 'notes.scratch'));
  expect((await host(deckBuilder, { importFrom: folder })).reports).toEqual([]);
  expect(readdirSync(folder)).toEqual([`${id}.scratch`, 'notes.scratch']);
});

it('upgrades a match in mid-squall, and keeps its tokens, step numbers and history', async () => {
  const folder = newFolder();
  const old = inSquall(version1);
  const [low, high] = old.game.actors(old.state);
  const id = store(folder, old);
  const options = { games, importFrom: folder, store: memoryStore() };
  const first = await host(deckBuilder, options);
  const { actions, ...position } = await first.show(id, high);
  expect(position).toMatchObject({ version: 2, step: old.length, actors: [low, high] });
  expect(position.view).toEqual(old.game.view(old.state, high));
  expect((await first.act(id, high, actions[0])).step).toBe(old.length + 1);
  await first.close();

  const second = await host(deckBuilder, options);
  const steps = await second.history(id, high);
  expect(steps.slice(0, -1)).toEqual(viewTimeline(old, high).map((moment) => ({ ...moment, version: 1 })));
  expect(steps.at(-1)).toMatchObject({ step: old.length + 1, version: 2, seat: high, action: actions[0] });
  for (let from = 0; from <= steps.length; from++)
    expect(await second.history(id, high, from)).toEqual(steps.slice(from));
});

it.each([
  ['without its old rules', version1, deckBuilder],
  ['under older rules', deckBuilder, version1],
])('does not import a match %s', async (_, played, hosted) => {
  const folder = newFolder();
  const id = store(folder, inSquall(played));
  const { show, reports } = await host(hosted, { importFrom: folder });
  expect((await show(id, 0)).status).toBe(503);
  expect(reports).toEqual([expect.stringMatching(/version/)]);
});

it('takes up an import that was interrupted', async () => {
  const importFrom = newFolder();
  const ids = [1, 2, 3].map(() => store(importFrom, match));
  const kept = memoryStore();
  let room = 1;
  const append = (rows) => (room-- > 0 ? kept.append(rows) : Promise.reject(new Error('The disk is full.')));
  await expect(host(deckBuilder, { importFrom, store: { ...kept, append } })).rejects.toThrow('The disk is full.');
  expect((await kept.revisions(ids)).size).toBe(1);
  const { show } = await host(deckBuilder, { importFrom, store: kept });
  for (const id of ids) expect(await show(id, 1)).toMatchObject({ status: 200, step: 10 });
});

it('refuses a folder on which a server is still running', async () => {
  const importFrom = newFolder();
  writeFileSync(join(importFrom, 'server.pid'), `${process.ppid}\n`);
  await expect(host(deckBuilder, { importFrom })).rejects.toThrow(`Process ${process.ppid} is using`);
});
