import { readdirSync } from 'node:fs';
import { createRng } from 'rollstep';
import { startMatch } from 'rollstep/replay';
import { expect, it } from 'vitest';
import deckBuilder, { policies } from '../deck-builder/index.js';
import { fakeClock, host, newFolder } from './testing/host.js';
import { inSquall, store } from './testing/matches.js';

const options = { turnSeconds: 30, policy: policies.trader };

it("starts the timer once every seat is taken, and plays an absent seat's whole turn, for good", async () => {
  const wait = fakeClock();
  const folder = newFolder();
  const { call, show, history, close } = await host(deckBuilder, { ...options, folder });
  const { id } = await call('POST', '/matches');
  await call('POST', `/matches/${id}/seats`);
  wait(100);
  expect(await show(id, null)).toMatchObject({ step: 0, deadlines: [] });

  await call('POST', `/matches/${id}/seats`);
  const at = Date.now() + 30_000;
  wait(29);
  expect(await show(id, null)).toMatchObject({ step: 0, deadlines: [{ seat: 0, at }] });
  wait(1);
  expect(await show(id, null)).toMatchObject({ actors: [1], deadlines: [{ seat: 1, at: at + 30_000 }] });

  const played = await history(id, null);
  await close();
  expect(await (await host(deckBuilder, { ...options, folder })).history(id, null)).toEqual(played);
});

it("keeps a clock for each seat: one seat's action gives another no more time", async () => {
  const wait = fakeClock();
  const folder = newFolder();
  const match = inSquall(deckBuilder);
  const [present, absent] = match.game.actors(match.state);
  const id = store(folder, match);
  const { act, history } = await host(deckBuilder, { ...options, folder });
  wait(20);
  await act(id, present, { type: 'pass' });
  wait(10);
  const seats = (await history(id, null, match.length + 2)).map(({ seat }) => seat);
  expect(new Set(seats)).toEqual(new Set([absent]));
});

it('gives a seat its whole time again after its own action, but not after a refusal', async () => {
  const wait = fakeClock();
  const folder = newFolder();
  const id = store(folder, startMatch(deckBuilder, createRng(1)));
  const { act, show } = await host(deckBuilder, { ...options, folder });
  wait(20);
  const { deadlines } = await act(id, 0, { type: 'play', card: 'skiff' });
  expect(deadlines).toEqual([{ seat: 0, at: Date.now() + 30_000 }]);
  wait(20);
  await act(id, 0, { type: 'pass' });
  expect(await show(id, 0)).toMatchObject({ step: 1, deadlines });
});

it('reports a policy that fails once a turn, and goes on serving', async () => {
  const wait = fakeClock();
  const folder = newFolder();
  const id = store(folder, startMatch(deckBuilder, createRng(1)));
  const { act, reports } = await host(deckBuilder, { folder, turnSeconds: 30, policy: () => ({ type: 'pass' }) });
  wait(70);
  expect(reports).toHaveLength(2);
  expect(await act(id, 0, { type: 'end' })).toMatchObject({ status: 200, step: 1 });
});

it('removes a match and its files when no seat is heard from, whatever the timer or a spectator does', async () => {
  const wait = fakeClock();
  const folder = newFolder();
  const [kept, left] = [1, 2].map((seed) => store(folder, startMatch(deckBuilder, createRng(seed))));
  const { show } = await host(deckBuilder, { folder, turnSeconds: 30, idleSeconds: 100 });
  await Promise.all([show(kept, 0), show(left, 0)]);
  wait(99);
  await show(kept, 1);
  expect((await show(left, null)).step).toBeGreaterThan(0);
  wait(1);
  expect(await show(left, 0)).toMatchObject({ status: 404 });
  expect(readdirSync(folder)).toEqual([kept]);
});

it('counts idle time across a restart, but leaves an hour to come back', async () => {
  const wait = fakeClock();
  const HOUR = 3600;
  const settings = { folder: newFolder(), idleSeconds: 5 * HOUR };
  const first = await host(deckBuilder, settings);
  await first.call('POST', '/matches');
  wait(3 * HOUR);
  const { id } = await first.call('POST', '/matches');
  await first.close();
  wait(3 * HOUR);

  await host(deckBuilder, settings);
  wait(HOUR - 1);
  expect(readdirSync(settings.folder)).toHaveLength(2);
  wait(1);
  expect(readdirSync(settings.folder)).toEqual([id]);
  wait(HOUR);
  expect(readdirSync(settings.folder)).toEqual([]);
});
