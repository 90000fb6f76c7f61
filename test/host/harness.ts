// A small game with secrets, and a host on loopback that is closed when its test ends.

import { once } from 'node:events';
import { defineGame } from 'rollstep';
import { connect } from 'rollstep/client';
import { createHost, memoryStore } from 'rollstep/host';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import * as z from 'zod';
import { readHostFrame } from '../../packages/host/src/protocol.js';

/** Two seats say words in turn. Each holds a secret, which `draw` replaces. Either may `wave` at any time. */
export const wordsWith = (changes = {}) =>
  defineGame({
    id: 'words',
    version: 1,
    seats: 2,
    config: z.object({ goal: z.int().default(6), padding: z.int().default(0) }),
    state: z.object({ said: z.array(z.string()), waves: z.int(), secrets: z.array(z.string()) }),
    action: z.string(),
    event: z.object({ seat: z.int(), secret: z.string() }),
    setup: () => ({ said: [], waves: 0, secrets: ['secret-0', 'secret-1'] }),
    actor: ({ said }) => said.length % 2,
    actions: () => ['yes', 'no'],
    anytime: () => ['wave'],
    refuse: (_, word) => (word === 'rude' ? 'That word is rude.' : undefined),
    apply(state, word, { seat, dice, emit }) {
      if (word === 'boom') throw new Error(`The rule broke on ${state.secrets.join()}.`);
      if (word === 'wave') state.waves++;
      else state.said.push(word);
      if (!word.startsWith('draw')) return;
      state.secrets[seat] = `secret-${seat}-${dice.pick([1, 2, 3, 4, 5, 6])}`;
      emit({ seat, secret: state.secrets[seat] });
    },
    outcome: ({ said }, { goal }) => (said.length >= goal ? { result: 'done', scores: [1, 0] } : null),
    hidden: {
      view: ({ said, waves, secrets }, seat, { padding }) => ({
        said,
        waves,
        secret: secrets[seat] ?? null,
        padding: 'x'.repeat(padding),
      }),
      viewEvent: (event, seat) => (event.seat === seat ? event : null),
      viewAction: (word) => word,
      undoable: () => true,
    },
    ...changes,
  });

export const words = wordsWith();
export const OK = { ok: true };
export const refused = (code) => ({ ok: false, error: { code } });

/** Waits for a check to stop throwing. The time limit is there only to explain a failure. */
export const eventually = (check) => vi.waitFor(check, { timeout: 100_000, interval: 5 });

/** Resolves with a table's first snapshot that passes the test. */
export const until = (table, test = (snapshot) => snapshot.connected) =>
  eventually(() => {
    const snapshot = table.get();
    if (snapshot && test(snapshot)) return snapshot;
    throw new Error(`The table stayed at ${JSON.stringify(snapshot)}.`);
  });

/** Moves the clock on for the rest of the test. Timers that are already set keep their time. */
export function skipTime(milliseconds) {
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => new Date().getTime() + milliseconds);
  onTestFinished(() => clock.mockRestore());
}

/** Starts a host. `restart` puts another on the same store and port, after calling `meanwhile`. */
export async function serve(given = {}) {
  const problems = [];
  const options = {
    games: [words],
    store: memoryStore(),
    choices: ['goal', 'padding'],
    report: (problem) => problems.push(problem),
    ...given,
  };
  let host = await createHost(options);
  const { url } = await host.listen({ port: 0 });
  const client = connect(url, { WebSocket });
  onTestFinished(() => host.close());

  function open(ticket, Socket = WebSocket) {
    const table = connect(url, { WebSocket: Socket }).open(ticket);
    onTestFinished(table.close);
    return table;
  }

  /** Creates a match, and gives each seat that no bot has to a player. */
  async function seat(choices = {}) {
    const { id, seats } = await client.create(options.games[0].id, choices);
    const tickets = [];
    while (tickets.length < seats - (choices.bots?.length ?? 0))
      tickets.push(await client.join(id, { name: `Player ${tickets.length}` }));
    return { id, tickets };
  }

  return {
    url,
    client,
    problems,
    open,
    seat,
    logs: (id) => host.logs(id),
    entries: async (id) => (await options.store.read(id, 0)).map((entry) => JSON.parse(entry)),
    start: async (choices) => {
      const { id, tickets } = await seat(choices);
      const tables = tickets.map((ticket) => open(ticket));
      await Promise.all(tables.map((table) => until(table)));
      return { id, tickets, tables };
    },
    restart: async (changes = {}, meanwhile = () => {}) => {
      await host.close();
      meanwhile();
      host = await createHost(Object.assign(options, changes));
      await eventually(() => host.listen({ port: Number(new URL(url).port) }));
    },
    /** Opens a socket with no client, to send frames exactly as they are given. */
    raw: async ({ match, token }, socketOptions = {}) => {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/matches/${match}/socket`, socketOptions);
      const frames = [];
      socket.on('message', (data) => frames.push(readHostFrame((data as Buffer).toString()))).on('error', () => {});
      onTestFinished(() => socket.terminate());
      await once(socket, 'open');
      const send = (frame) => socket.send(JSON.stringify(frame));
      send({ type: 'open', token });
      await eventually(() => frames[0].n);
      async function ask(command) {
        const from = frames.length;
        send(command);
        return eventually(() => frames.slice(from).find(({ reply }) => reply?.id === command.id).reply);
      }
      return { socket, frames, send, ask };
    },
  };
}
