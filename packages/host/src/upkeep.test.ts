import { createRng } from 'rollstep';
import { startMatch } from 'rollstep/replay';
import { expect, it, vi } from 'vitest';
import deckBuilder from '../../../examples/deck-builder/index.js';
import { fakeClock, host, newFolder } from '../../../test/host/host.js';
import { store } from '../../../test/host/matches.js';
import { memoryStore } from './stores/memory.js';

const HOUR = 3600;

it('gives a seat its whole time again after its own action, but not after a refusal', async () => {
  const wait = fakeClock();
  const folder = newFolder();
  const id = store(folder, startMatch(deckBuilder, createRng(1)));
  const { act, show } = await host(deckBuilder, { turnSeconds: 30, importFrom: folder });
  wait(20);
  const { deadlines } = await act(id, 0, { type: 'play', card: 'skiff' });
  expect(deadlines).toEqual([{ seat: 0, at: Date.now() + 30_000 }]);
  wait(20);
  await act(id, 0, { type: 'pass' });
  expect(await show(id, 0)).toMatchObject({ step: 1, deadlines });
});

it('gives each actor its whole time again after a restart', async () => {
  const wait = fakeClock();
  const options = { turnSeconds: 30, importFrom: newFolder(), store: memoryStore() };
  const id = store(options.importFrom, startMatch(deckBuilder, createRng(1)));
  await (await host(deckBuilder, options)).close();
  wait(HOUR);
  const { show } = await host(deckBuilder, options);
  expect(await show(id, 0)).toMatchObject({ step: 0, deadlines: [{ seat: 0, at: Date.now() + 30_000 }] });
});

it('expires a match for good when no seat uses it, whatever a spectator does', async () => {
  const wait = fakeClock();
  const options = { turnSeconds: undefined, idleSeconds: 100, importFrom: newFolder(), store: memoryStore() };
  const [kept, left] = [1, 2].map((seed) => store(options.importFrom, startMatch(deckBuilder, createRng(seed))));
  const { show, close } = await host(deckBuilder, options);
  await Promise.all([show(kept, 0), show(left, 0)]);
  wait(99);
  await show(kept, 1);
  expect((await show(left, null)).status).toBe(200);
  wait(3);
  expect(await show(left, 0)).toMatchObject({ status: 404, error: { code: 'not-found' } });
  expect((await show(kept, 0)).status).toBe(200);
  await close();
  expect((await (await host(deckBuilder, options)).show(left, 0)).status).toBe(404);
});

it('counts idle time across a restart, but leaves an hour to come back', async () => {
  const wait = fakeClock();
  const options = { idleSeconds: 5 * HOUR, store: memoryStore() };
  const first = await host(deckBuilder, options);
  const older = await first.call('POST', '/matches');
  wait(3 * HOUR);
  const newer = await first.call('POST', '/matches');
  await first.close();
  wait(3 * HOUR);

  const { show } = await host(deckBuilder, options);
  const statuses = () => Promise.all([older, newer].map(async ({ id }) => (await show(id, null)).status));
  wait(HOUR - 1);
  expect(await statuses()).toEqual([200, 200]);
  wait(1);
  expect(await statuses()).toEqual([404, 200]);
  wait(HOUR + 60);
  // Nobody asks for the newer match, and still it stops counting against the limit on matches.
  await vi.waitFor(async () => expect(await options.store.countUnfinished()).toBe(0), 20_000);
});
