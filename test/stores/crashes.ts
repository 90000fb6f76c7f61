// Kills real hosts while real clients play, to compare what was acknowledged with what was stored.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'rollstep/client';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { range } from './conformance.js';
import { NUMBERS } from './tally.mjs';

const [KILLS, MATCHES] = [20, 10];

/** Starts a process that loads its code and waits. The returned function makes it a host. */
function standBy() {
  const child = fork(join(import.meta.dirname, 'tally.mjs'), { execArgv: [] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  return async (place) => {
    child.send(place);
    const [{ url }] = await Promise.race([
      once(child, 'message'),
      exited.then(() => Promise.reject(new Error('The host did not start.'))),
    ]);
    return { url, kill: () => child.kill('SIGKILL') && exited };
  };
}

/**
 * Plays through twenty `kill -9`s of the hosts at `place`, which is a file or a Postgres URL, taking them in turn.
 * Returns each player's moves, as they were acknowledged and as they were stored.
 */
export async function playThroughKills(place, hostCount) {
  // The next host loads its code while the last one is still playing, which keeps the test short.
  const standing = [standBy()];
  function startHost() {
    standing.push(standBy());
    return standing.shift()(place);
  }
  const hosts = await Promise.all(range(hostCount).map(startHost));
  let sockets = 0;
  // Like a load balancer, this sends each socket to the next host that is up, and holds it while there is none.
  class BalancedSocket {
    listeners = [];
    constructor(url) {
      void this.connect(new URL(url).pathname);
    }
    async connect(path) {
      while (!this.isClosed && !hosts.some(Boolean)) await sleep(5);
      if (this.isClosed) return;
      const up = hosts.filter(Boolean);
      this.socket = new WebSocket(up[sockets++ % up.length].url + path);
      for (const listener of this.listeners) this.socket.addEventListener(...listener);
    }
    addEventListener(...listener) {
      if (this.socket) this.socket.addEventListener(...listener);
      else this.listeners.push(listener);
    }
    send(text) {
      this.socket.send(text);
    }
    close() {
      this.isClosed = true;
      this.socket?.close();
    }
  }
  const client = connect(hosts[0].url, { WebSocket: BalancedSocket });
  const open = (ticket) => {
    const table = client.open(ticket);
    onTestFinished(table.close);
    return table;
  };

  const players = [];
  for (const _ of range(MATCHES)) {
    const { id } = await client.create('tally');
    const tickets = [await client.join(id, { name: 'Ada' }), await client.join(id, { name: 'Bo' })];
    players.push(...tickets.map((ticket) => ({ ticket, table: open(ticket), acknowledged: [] })));
  }
  const stop = new AbortController();
  let moves = 0;
  const refusals = [];
  const playing = players.map(async ({ table, acknowledged }) => {
    while (!stop.signal.aborted && refusals.length === 0) {
      const number = acknowledged.length % NUMBERS;
      const { ok, error } = await table.play(number);
      if (ok) acknowledged.push(number);
      else refusals.push(error);
      moves++;
      // The pause keeps a fast machine below a match's limit on steps.
      await sleep(5);
    }
  });

  async function restart(at) {
    const { kill } = hosts[at];
    hosts[at] = undefined;
    await kill();
    hosts[at] = await startHost();
  }
  for (const kill of range(KILLS)) {
    const enough = moves + 100;
    await vi.waitUntil(() => moves >= enough || refusals.length > 0, { timeout: 30_000, interval: 7 });
    await restart(kill % hostCount);
  }
  stop.abort();
  await Promise.all(playing);
  expect(refusals).toEqual([]);

  // Hosts that have just started know only what the store holds.
  for (const { table } of players) table.close();
  await Promise.all(range(hostCount).map(restart));
  const stored = [];
  for (const { ticket, acknowledged } of players) {
    const { view } = await vi.waitUntil(open(ticket).get, { timeout: 30_000, interval: 5 });
    expect(acknowledged.length).toBeGreaterThan(0);
    stored.push(view.played[ticket.seat]);
  }
  return { stored, acknowledged: players.map(({ acknowledged }) => acknowledged) };
}
