import { once } from 'node:events';
import { afterAll, expect, it } from 'vitest';
import liarsDice from './liars-dice.js';
import { createGameServer } from './server.js';

const server = createGameServer(liarsDice).listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => server.close());

async function call(method, path, { token, body } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { method, headers, body });
  return { status: response.status, ...(await response.json()) };
}

async function newTable() {
  const path = `/matches/${(await call('POST', '/matches')).id}`;
  const seats = [await call('POST', `${path}/seats`), await call('POST', `${path}/seats`)];
  return {
    path,
    seats,
    act: (seat, action) => call('POST', `${path}/actions`, { ...seats[seat], body: JSON.stringify(action) }),
  };
}

it('plays a game, and shows each seat only its own dice until the call', async () => {
  const { path, seats, act } = await newTable();
  const seen = await Promise.all([...seats, {}].map((seat) => call('GET', path, seat)));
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
  const before = await call('GET', path, seats[0]);
  const refusals = [
    await act(1, { type: 'bid', count: 1, face: 1 }),
    await act(0, { type: 'call' }),
    await act(0, { type: 'peek' }),
    await call('POST', `${path}/actions`, { ...seats[0], body: '{' }),
    await call('POST', `${path}/actions`, { ...seats[0], body: ' '.repeat(5000) }),
    await call('POST', `${path}/actions`, { body: '{"type":"call"}' }),
    await call('GET', path, { token: 'guess' }),
    await call('POST', `${path}/seats`),
    await call('GET', '/matches/none'),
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
  expect(await call('GET', path, seats[0])).toEqual(before);
});
