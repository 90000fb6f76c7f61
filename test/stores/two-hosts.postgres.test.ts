import { setTimeout as sleep } from 'node:timers/promises';
import { defineGame } from 'rollstep';
import { connect } from 'rollstep/client';
import { createHost, postgresStore } from 'rollstep/host';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import * as z from 'zod';
import { range } from './conformance.js';
import { playThroughKills } from './crashes.js';
import { newDatabase, takeDown } from './database.js';
import { tally } from './tally.mjs';

const patiently = { timeout: 15_000 };
const soon = (read) => expect.poll(read, patiently);

/** Starts two hosts on one database, each with a client. While `network.isLossy`, neither hears the other's NOTIFY. */
async function twoHosts(options = {}) {
  const url = await newDatabase();
  const network = { isLossy: false };
  const clients = [];
  for (const _ of range(2)) {
    const store = postgresStore(url);
    const open = (peers) =>
      store.open({
        onAppend: (...news) => network.isLossy || peers.onAppend(...news),
        onAnnounce: (message) => network.isLossy || peers.onAnnounce(message),
      });
    const host = await createHost({ games: [tally], store: { ...store, open }, ...options });
    onTestFinished(host.close);
    clients.push(connect((await host.listen({ port: 0 })).url, { WebSocket }));
  }
  return { url, network, clients };
}

function open(client, ticket) {
  const table = client.open(ticket);
  onTestFinished(table.close);
  return table;
}

/** Seats a player through each host, and returns their tables. */
async function seatBoth(clients) {
  const { id } = await clients[0].create('tally');
  const tickets = [await clients[0].join(id, { name: 'Ada' }), await clients[1].join(id, { name: 'Bo' })];
  return { tickets, tables: tickets.map((ticket, at) => open(clients[at], ticket)) };
}

it.each([
  ['arrives', false],
  ['is lost', true],
])('shows a move on the other host when NOTIFY %s', async (_, isLossy) => {
  const { clients, network } = await twoHosts();
  network.isLossy = isLossy;
  const [ada, bo] = (await seatBoth(clients)).tables;
  await soon(() => bo.get()?.status).toBe('playing');
  expect(await ada.play(3)).toEqual({ ok: true });
  await soon(() => bo.get().view.played).toEqual([[3], []]);
  expect(await Promise.all([ada.play(4), bo.play(5)])).toEqual([{ ok: true }, { ok: true }]);
  for (const table of [ada, bo]) await soon(() => table.get().view.played).toEqual([[3, 4], [5]]);
});

it.each([
  ['arrives', false],
  ['is lost for a while', true],
])('shows who is present on the other host when NOTIFY %s', async (_, isLossy) => {
  const { clients, network } = await twoHosts();
  const during = async (change) => {
    network.isLossy = isLossy;
    const value = await change();
    await sleep(300);
    network.isLossy = false;
    return value;
  };
  const present = (table) => table.get()?.players.map((player) => player.present);
  const { tickets, tables } = await during(() => seatBoth(clients));
  for (const table of tables) await soon(() => present(table)).toEqual([true, true]);
  await during(tables[1].close);
  await soon(() => present(tables[0])).toEqual([true, false]);
  await during(() => open(clients[1], tickets[1]));
  await expect.poll(() => present(tables[0]), patiently).toEqual([true, true]);
});

/** One seat names twelve numbers. Its bot names the count so far, so a choice that is played twice shows. */
const counting = defineGame({
  id: 'counting',
  version: 1,
  state: z.object({ named: z.array(z.int()) }),
  action: z.int(),
  setup: () => ({ named: [] }),
  actions: () => range(12),
  apply(state, number) {
    state.named.push(number);
  },
  outcome: ({ named }) => (named.length < 12 ? null : { result: 'done', scores: [1] }),
});

it.each(['bot', 'timer'])("plays each of a %s's moves once, though both hosts try", async (kind) => {
  // The bot holds its answer until the other host has asked too, so that the two race for every move.
  const asked = range(12).map(() => []);
  const bot = ({ named }) =>
    new Promise((resolve) => {
      if (asked[named.length].push(resolve) >= 2) for (const answer of asked[named.length]) answer(named.length);
    });
  const { clients } = await twoHosts({ games: [counting], bots: { counting: bot }, turnSeconds: 0.05 });
  const { id } = await clients[0].create('counting', { bots: kind === 'bot' ? [0] : [] });
  if (kind === 'timer') await clients[1].join(id, { name: 'Asleep' });
  for (const table of clients.map((client) => open(client, id))) {
    await soon(() => table.get()?.status).toBe('over');
    expect(table.get().view.named).toEqual(range(12));
  }
  expect(asked.map(({ length }) => length)).toEqual(range(12).map(() => 2));
});

it('holds a move while the database is down, and plays it once afterwards', async () => {
  const { clients, url } = await twoHosts({ report() {} });
  const [ada, bo] = (await seatBoth(clients)).tables;
  for (const table of [ada, bo]) await soon(() => table.get()?.status).toBe('playing');
  const bringUp = await takeDown(url);
  const played = ada.play(7);
  expect(await Promise.race([played, sleep(500, 'unanswered')])).toBe('unanswered');
  await bringUp();
  expect(await played).toEqual({ ok: true });
  await soon(() => bo.get().view.played).toEqual([[7], []]);
});

it('keeps each acknowledged move exactly once through twenty kills of two hosts', async () => {
  const { stored, acknowledged } = await playThroughKills(await newDatabase(), 2);
  expect(stored).toEqual(acknowledged);
});
