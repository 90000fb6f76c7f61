import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'rollstep/client';
import { createHost, memoryStore } from 'rollstep/host';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { OK, refused, serve, until, words } from './harness.js';

test('a match is listed, and shows no view, until its seats are full', async () => {
  const { client, open, entries } = await serve();
  const { id } = await client.create('words', { config: { goal: 4 } });
  await client.create('words', { listed: false });
  const name = '<b>Ada</b> "; --';
  const ticket = await client.join(id, { name, seat: 1 });
  expect(ticket).toEqual({ match: id, seat: 1, token: expect.any(String) });
  expect(await client.list('words')).toMatchObject([{ id, config: { goal: 4 }, players: [{ name: null }, { name }] }]);
  const [table, spectator] = [open(ticket), open(id)];
  for (const one of [table, spectator]) {
    expect(await until(one)).toMatchObject({ status: 'waiting', view: null, actions: [], anytime: [] });
    expect(await one.history()).toEqual([]);
  }
  expect(await table.play('wave')).toMatchObject(refused('not-started'));
  await expect(client.join(id, { name: 'Bo', seat: 1 })).rejects.toMatchObject({ code: 'no-seat' });

  await client.join(id, { name: 'Bo' });
  const isPlaying = ({ status }) => status === 'playing';
  expect(await until(table, isPlaying)).toMatchObject({ seat: 1, view: { secret: 'secret-1' }, actors: [0] });
  expect(await until(spectator, isPlaying)).toMatchObject({ seat: null, view: { secret: null }, anytime: [] });
  expect(await spectator.play('yes')).toMatchObject(refused('no-token'));
  expect(await client.list('words')).toEqual([]);
  await expect(client.join(id, { name: 'Cy' })).rejects.toMatchObject({ code: 'no-seat' });
  expect(JSON.stringify(await entries(id))).not.toContain(ticket.token);
});

test('a seat outlives its socket, and the others see who is present', async () => {
  const { start, open } = await serve();
  const { tables, tickets } = await start();
  await until(tables[1], ({ players }) => players[0].present);
  tables[0].close();
  await until(tables[1], ({ players }) => !players[0].present);
  expect(await tables[0].play('yes')).toMatchObject(refused('closed'));
  expect(await open(tickets[0]).play('yes')).toEqual(OK);
  await until(tables[1], ({ players, step }) => players[0].present && step === 1);
});

test('leaving frees a seat before the start, and gives it to a bot after', async () => {
  const { client, open } = await serve();
  const { id } = await client.create('words');
  const ticket = await client.join(id, { name: 'Ada' });
  const early = open(ticket);
  expect(await early.leave()).toEqual(OK);
  expect(early.get()).toMatchObject({ connected: false, error: null });
  expect((await until(open(ticket), ({ error }) => error)).error.code).toBe('wrong-token');

  const table = open(await client.join(id, { name: 'Bo' }));
  expect(await table.addBots()).toEqual(OK);
  expect(table.get()).toMatchObject({ seat: 0, status: 'playing', players: [{ bot: false }, { bot: true }] });
  expect(await table.leave()).toEqual(OK);
  expect((await until(open(id), ({ outcome }) => outcome)).players[0]).toMatchObject({ name: 'Bo', bot: true });
});

test("nobody may undo a game's end, and every seat gets the same rematch", async () => {
  const { start, open } = await serve();
  const { id, tables } = await start({ config: { goal: 1 } });
  await expect(tables[0].rematch()).rejects.toMatchObject({ code: 'not-over' });
  await tables[0].play('yes');
  expect(await tables[0].undo()).toMatchObject(refused('game-over'));
  const [first, second] = await Promise.all(tables.map((table) => table.rematch()));
  expect(first.match).not.toBe(id);
  expect(second).toMatchObject({ match: first.match, seat: 1 });
  expect(await tables[0].rematch()).toEqual(first);
  expect(await until(open(second))).toMatchObject({ status: 'playing', step: 0, seat: 1, config: { goal: 1 } });
});

test('attach shares a server, and close gives it back', async () => {
  const server = createServer((_, response) => response.end('my page'));
  const host = await createHost({ games: [words], store: memoryStore() });
  onTestFinished(() => host.close().then(() => server.close().closeAllConnections()));
  host.attach(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const client = connect(url, { WebSocket });
  const { id } = await client.create('words', { bots: [1] });
  const table = client.open(await client.join(id, { name: 'Ada' }));
  onTestFinished(table.close);
  expect(await table.play('yes')).toEqual(OK);
  expect(await (await fetch(`${url}/about`)).text()).toBe('my page');
  await host.close();
  expect(await (await fetch(`${url}/matches/${id}`)).text()).toBe('my page');
});

test('only pages of the listed origins may use a host', async () => {
  const [good, bad] = ['https://good.example', 'https://bad.example'];
  const { url, client, seat, raw } = await serve({ origins: [good] });
  const request = (method, origin) => fetch(`${url}/games/words/matches`, { method, headers: { origin } });
  expect((await request('POST', bad)).status).toBe(403);
  expect(await client.list('words')).toEqual([]);
  const preflight = await request('OPTIONS', good);
  expect([preflight.status, preflight.headers.get('access-control-allow-origin')]).toEqual([200, good]);
  expect((await request('POST', url)).status).toBe(201);
  const [ticket] = (await seat()).tickets;
  expect((await raw(ticket, { origin: bad })).frames).toMatchObject([{ error: { code: 'wrong-origin' } }]);
  expect((await raw(ticket, { origin: good })).frames[0].snapshot.seat).toBe(0);
});
