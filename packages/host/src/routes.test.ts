import { createRng, defineGame } from 'rollstep';
import { startMatch, viewTimeline } from 'rollstep/replay';
import { afterAll, expect, it } from 'vitest';
import * as z from 'zod';
import deckBuilder from '../../../examples/deck-builder/index.js';
import liarsDice from '../../../examples/liars-dice.js';
import { host, newFolder } from '../../../test/host/host.js';
import { inSquall, playUntil, store } from '../../../test/host/matches.js';
import { createHost } from './host.js';
import { memoryStore } from './stores/memory.js';

const dice = await createHost({ games: [liarsDice], store: memoryStore(), turnSeconds: 60 });
const { url } = await dice.listen({ port: 0 });
afterAll(dice.close);

async function send(method, path, { token, body } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(url + path, { method, headers, body });
  return { status: response.status, ...(await response.json()) };
}

async function newTable() {
  const path = `/matches/${(await send('POST', '/matches')).id}`;
  const seats = [await send('POST', `${path}/seats`), await send('POST', `${path}/seats`)];
  return {
    path,
    seats,
    act: (seat, action) => send('POST', `${path}/actions`, { ...seats[seat], body: JSON.stringify(action) }),
  };
}

it('plays a game, and shows each seat only its own dice until the call', async () => {
  const { path, seats, act } = await newTable();
  const seen = await Promise.all([...seats, {}].map((seat) => send('GET', path, seat)));
  const hands = seen.map(({ view }) => view.hand);
  expect(seen[1]).toEqual({
    status: 200,
    seat: 1,
    step: 0,
    version: 1,
    view: { bid: null, seat: 0, winner: null, hand: hands[1] },
    events: [{ type: 'dealt', seat: 1, hand: hands[1] }],
    actor: 0,
    actors: [0],
    deadlines: [{ seat: 0, at: expect.any(Number) }],
    actions: [],
    moreActions: false,
    anytime: [],
    outcome: null,
  });
  expect(seen[2]).toMatchObject({ view: { hand: null }, events: [] });

  // Seat 0 bids on a die that it holds, so the call must lose.
  await act(0, { type: 'bid', count: 1, face: hands[0][0] });
  const end = await act(1, { type: 'call' });
  expect(end.events.at(-1).hands).toEqual(hands.slice(0, 2));
  expect(end.outcome).toEqual({ result: 'seat 0 wins', scores: [1, 0] });
});

it('refuses what a client may not do, and changes nothing', async () => {
  const { path, seats, act } = await newTable();
  const before = await send('GET', path, seats[0]);
  const refusals = [
    await act(1, { type: 'bid', count: 1, face: 1 }),
    await act(0, { type: 'call' }),
    await act(0, { type: 'peek' }),
    await send('POST', `${path}/actions`, { ...seats[0], body: '{' }),
    await send('POST', `${path}/actions`, { ...seats[0], body: ' '.repeat(5000) }),
    await send('POST', `${path}/actions`, { body: '{"type":"call"}' }),
    await send('GET', path, { token: 'guess' }),
    await send('POST', `${path}/seats`),
    await send('GET', '/matches/none'),
  ];
  expect(refusals.map(({ status, error }) => `${status} ${error.code}`)).toEqual([
    '409 not-your-turn',
    '409 illegal-action',
    '400 invalid-action',
    '400 invalid-action',
    '413 too-large',
    '401 no-token',
    '401 no-token',
    '409 no-seat',
    '404 not-found',
  ]);
  expect(await send('GET', path, seats[0])).toEqual(before);
});

it('takes simultaneous actions in either order, and a resignation out of turn', async () => {
  const folder = newFolder();
  const match = inSquall(deckBuilder);
  const [low, high] = match.game.actors(match.state);
  const { active } = match.state;
  const ids = [store(folder, match), store(folder, match)];
  const { act, show } = await host(deckBuilder, { importFrom: folder });

  expect(await act(ids[0], low, { type: 'pass' })).toMatchObject({ status: 200, actors: [high], actions: [] });
  expect(await act(ids[1], high, { type: 'pass' })).toMatchObject({ status: 200, actors: [low] });
  expect((await act(ids[1], high, { type: 'pass' })).error.code).toBe('not-your-turn');
  await Promise.all([act(ids[0], high, { type: 'pass' }), act(ids[1], low, { type: 'pass' })]);
  expect((await show(ids[0], low)).view).toEqual((await show(ids[1], low)).view);

  expect(await show(ids[0], active)).toMatchObject({ actions: [], anytime: [{ type: 'resign' }] });
  expect((await act(ids[0], active, { type: 'resign' })).view.players[active].resigned).toBe(true);
});

it('tells a wrong route from a match that is gone', async () => {
  const { call } = await host(deckBuilder, {});
  expect((await call('GET', '/matches')).error.message).toMatch(/no such route/);
  expect((await call('GET', '/matches/gone')).error.message).toMatch(/no such match/);
});

it('lets a client choose the settings on offer, and no others', async () => {
  const { call } = await host(deckBuilder, { choices: ['seats'] });
  const open = (body) => call('POST', '/matches', undefined, body);
  expect(await open({ seats: 4 })).toMatchObject({ status: 201, game: 'deck-builder', seats: 4 });
  for (const body of [{ rounds: 3 }, [], null, 'four'])
    expect((await open(body)).error.message).toBe('The body must be empty, or a JSON object that sets only seats.');
  expect(await open({ seats: 5 })).toMatchObject({ status: 400, error: { message: expect.stringContaining('seats') } });
});

it("gives a seat's history from any step, in pages", async () => {
  const folder = newFolder();
  const match = playUntil(deckBuilder.configure({ seats: 4, rounds: 20 }), 1, ({ length }) => length === 120);
  const id = store(folder, match);
  const { page, history } = await host(deckBuilder, { importFrom: folder });

  for (const seat of [0, 3, null]) {
    const whole = viewTimeline(match, seat).map((moment) => ({ ...moment, version: 2 }));
    for (const from of [0, 71, 120, 121]) expect(await history(id, seat, from)).toEqual(whole.slice(from));
  }
  expect(await page(id, 0, 10)).toMatchObject({ steps: { length: 50 }, next: 60, more: true });
  for (const from of [122, -1, 1.5, '', 'last'])
    expect((await page(id, 0, from)).error.message).toBe('"from" must be a whole number from 0 to 121.');
});

it('lists only so many actions, and takes the others too', async () => {
  const numbers = defineGame({
    id: 'numbers',
    version: 1,
    state: z.strictObject({ picked: z.int() }),
    action: z.int(),
    setup: () => ({ picked: 0 }),
    actions: () => Array.from({ length: 1000 }, (_, number) => number),
    apply(state, number) {
      state.picked = number;
    },
    outcome: () => null,
  });
  const folder = newFolder();
  const id = store(folder, startMatch(numbers, createRng(1)));
  const { act } = await host(numbers, { importFrom: folder });
  expect(await act(id, 0, 999)).toMatchObject({ view: { picked: 999 }, actions: { length: 256 }, moreActions: true });
});
