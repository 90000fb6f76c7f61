import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { createRng, roll } from 'rollstep';
import { replay, viewTimeline } from 'rollstep/replay';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { eventually, serve, until, words } from './harness.js';

const root = new URL('../..', import.meta.url).pathname;
const HUNDRED = [...Array(100).keys()];

/** Returns a function that gives whole numbers below 100, the same ones for each seed. */
function percentiles(seed) {
  let rng = createRng(seed);
  return () => {
    const [value, next] = roll(rng, (dice) => dice.pick(HUNDRED));
    rng = next;
    return value;
  };
}

/** Makes a socket class that drops, repeats and delays frames both ways, and keeps all that the host sent. */
function unreliable(next, received, counts) {
  function carry(way, deliver) {
    const fate = next();
    const mishap = fate < 3 ? 'dropped' : fate < 13 ? 'repeated' : fate < 23 ? 'delayed' : undefined;
    if (mishap) counts.mishaps.add(`${mishap} ${way}`);
    if (!mishap || mishap === 'repeated') deliver();
    if (mishap === 'repeated' || mishap === 'delayed') setTimeout(() => deliver(), next());
  }
  return class {
    constructor(url) {
      this.socket = new WebSocket(url).on('message', (data) => received.push(new TextDecoder().decode(data)));
    }
    send(text) {
      carry('up', () => this.socket.readyState === WebSocket.OPEN && this.socket.send(text));
    }
    close() {
      this.socket.close();
    }
    addEventListener(type, listener) {
      this.socket.addEventListener(type, (event) =>
        type === 'message' ? carry('down', () => listener(event)) : listener(event),
      );
    }
  };
}

// The seeds fix each client's choices and mishaps. How they interleave is up to the machine, and must not matter.
test('through a bad network, undo, timeouts and restarts, every client ends with the timeline of its seat', async () => {
  const host = await serve({ limits: false, turnSeconds: ({ said }) => (said.length % 8 === 5 ? 0.05 : 1000) });
  const counts = { mishaps: new Set(), moves: 0, undos: 0 };
  const matches = await Promise.all(Array.from({ length: 8 }, () => host.seat({ config: { goal: 16 } })));

  async function attend(ticket, seed) {
    const [received, results, undos] = [[], new Map(), []];
    const next = percentiles(`choices ${seed}`);
    const table = host.open(ticket, unreliable(percentiles(`network ${seed}`), received, counts));
    const revisions = [];
    table.subscribe(() => revisions.push(table.get().revision));
    // A player sleeps through each short turn, so that it must time out.
    const mayAct = ({ outcome, actions, view }) => outcome || (actions.length > 0 && view.said.length % 8 !== 5);
    while (!(await until(table, mayAct)).outcome) {
      const word = `${next() < 30 ? 'draw' : 'say'} ${seed} ${results.size}`;
      results.set(word, await table.play(word));
      counts.moves++;
      if (next() < 30) undos.push(await table.undo());
    }
    return { table, seat: ticket.seat ?? null, received, results, undos, revisions };
  }

  async function restartTwice() {
    for (const moves of [25, 70]) {
      await eventually(() => expect(counts.moves).toBeGreaterThan(moves));
      await host.restart();
    }
  }

  const playing = matches.map(({ id, tickets }, at) =>
    Promise.all([...tickets, id].map((ticket, seat) => attend(ticket, `${at}.${seat}`))),
  );
  const [attended] = await Promise.all([Promise.all(playing), restartTwice()]);
  expect(counts.mishaps.size).toBe(6);

  for (const [at, { id }] of matches.entries()) {
    const entries = await host.entries(id);
    const { match } = replay(words, (await host.logs(id))[0]);
    const histories = await Promise.all(attended[at].map(({ table }) => table.history()));
    expect(entries.filter((entry) => entry.type === 'played' && !entry.id).length).toBeGreaterThanOrEqual(2);
    for (const [index, { table, seat, received, results, undos, revisions }] of attended[at].entries()) {
      const timeline = viewTimeline(match, seat);
      expect(histories[index]).toEqual(timeline);
      const { view, events, step } = timeline.at(-1);
      expect(table.get()).toMatchObject({
        error: null,
        status: 'over',
        revision: entries.length - 1,
        step,
        seat,
        actions: [],
      });
      expect([table.get().view, table.get().events]).toEqual([view, events]);
      expect(revisions).toEqual(revisions.toSorted((a, b) => a - b));

      const own = entries.filter((entry) => entry.seat === seat && entry.id);
      const acknowledged = [...results].flatMap(([word, { ok }]) => (ok ? [word] : []));
      expect(own.flatMap(({ action }) => action ?? [])).toEqual(acknowledged);
      const undone = undos.filter(({ ok }) => ok).length;
      expect(own.filter(({ type }) => type === 'undone')).toHaveLength(undone);
      counts.undos += undone;
      expect(new Set(received.join().match(/secret-\d|secrets|rng|tokenHash/gi))).toEqual(
        new Set(seat === null ? [] : [`secret-${seat}`]),
      );
    }
  }
  expect(counts.undos).toBeGreaterThan(0);
  expect(host.problems).toEqual([]);
});

test('a process that closes its tables and its host exits by itself', async () => {
  const program = `
    import { connect } from 'rollstep/client';
    import { dragon } from 'rollstep/dragon';
    import { createHost, memoryStore } from 'rollstep/host';
    import { WebSocket } from 'ws';
    const host = await createHost({ games: [dragon], store: memoryStore(), turnSeconds: 1000 });
    const client = connect((await host.listen({ port: 0 })).url, { WebSocket });
    const { id } = await client.create('dragon');
    const table = client.open(await client.join(id, { name: 'Ada' }));
    console.log((await table.play({ type: 'attack' })).ok);
    client.open(id).close();
    await host.close();
    const unanswered = table.play({ type: 'attack' });
    table.close();
    console.log((await unanswered).error.code);`;
  const run = promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    cwd: root,
    timeout: 25_000,
  });
  expect((await run).stdout).toBe('true\nclosed\n');
});

test('the client bundles for a browser in under 20 kB, from its own files alone', async () => {
  const { outputFiles, metafile } = await build({
    stdin: { contents: "export * from 'rollstep/client';", resolveDir: root },
    absWorkingDir: root,
    platform: 'browser',
    format: 'esm',
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  expect(outputFiles[0].contents.length).toBeLessThan(20_000);
  expect(Object.keys(metafile.inputs).filter((file) => !file.startsWith('packages/host/dist/'))).toEqual(['<stdin>']);
});
