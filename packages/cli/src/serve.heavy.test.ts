import { connect } from 'rollstep/client';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, startRollstep, write } = commandInFolder();

/** Two seats take turns to say a word, four in all. */
const words = (version, more = '') => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'words', version: ${version}, state: z.any(), action: z.string(), seats: 2,
    config: z.object({ word: z.string().default('plain') }),
    setup: () => ({ said: [] }),
    actor: ({ said }) => said.length % 2,
    actions: (_, { word }) => [...Array.from({ length: 50 }, (_, n) => String(n)), word],
    apply: (state, word) => void state.said.push(word),
    outcome: ({ said }) => (said.length < 4 ? null : { result: 'done', scores: [0, 0] }),
    migrate: ${version > 1 ? '{ 1: (saved) => saved }' : '{}'},
  });
  export const policies = {
    echo(_, { config }) { while (config.word === 'stuck'); return config.word; },
    count: (_, { history }) => String(history().length),
    broken() { throw new Error('Out of words.'); },
  };
  ${more}`;
write('one.mjs', words(1));
write('two.mjs', words(2));
write('both.mjs', words(2, "import one from './one.mjs'; export const earlier = [one];"));

async function serve(flags) {
  const server = startRollstep(`serve ${flags} --port 0`);
  onTestFinished(() => void server.child.kill('SIGKILL'));
  const printed = await Promise.race([server.until('stdout', /\n/), server.done.then(({ stderr }) => stderr)]);
  expect(printed).toMatch(/^Serving \w+ at http:\/\/127\.0\.0\.1:\d+\n$/);
  const [url] = /http\S+/.exec(printed);
  const client = connect(url, { WebSocket });
  function open(ticket) {
    const table = client.open(ticket);
    onTestFinished(table.close);
    return table;
  }
  const sit = async (options) => client.join((await client.create('words', options)).id, { name: 'Ada' });
  const stop = (signal) => server.child.kill(signal) && server.done;
  return { ...server, url, client, open, sit, stop };
}

const reaches = (table, snapshot) => vi.waitFor(() => expect(table.get()).toMatchObject(snapshot), 30_000);

it.each(['SIGTERM', 'SIGINT'])('serves until %s, and then exits with 0', async (signal) => {
  const { url, stop, open, sit } = await serve('one.mjs --store memory --set word=set --origin https://example.com');
  expect(await (await fetch(url)).text()).toContain('<title>words</title>');
  const statusFor = async (origin) => (await fetch(`${url}/games/words/matches`, { headers: { origin } })).status;
  expect([await statusFor('https://example.com'), await statusFor('https://example.org')]).toEqual([200, 403]);
  await reaches(open(await sit()), { config: { word: 'set' } });
  expect(await stop(signal)).toMatchObject({ code: 0, stderr: 'Shutting down.\n' });
});

it("gives a bot its match's config, while other tables' bots are stuck", async () => {
  const { open, sit, stop } = await serve('one.mjs --store memory --bot echo --choice word');
  for (let table = 0; table < 3; table++) await sit({ bots: [0], config: { word: 'stuck' } });
  await reaches(open(await sit({ bots: [0], config: { word: 'mine' } })), { view: { said: ['mine'] } });
  expect(await stop('SIGTERM')).toMatchObject({ code: 0, stderr: 'Shutting down.\n' });
});

it('gives a history to a bot that asks, and lets it move for a seat whose time is up', async () => {
  const { open, sit } = await serve('one.mjs --store memory --bot count --turn-seconds 0.05');
  const table = open(await sit({ bots: [0] }));
  await reaches(table, { status: 'over' });
  expect(table.get().view.said).toEqual(['1', '2', '3', '4']);
});

it('reports a bot that throws, and plays on', async () => {
  const { open, sit, until } = await serve('one.mjs --store memory --bot broken');
  await reaches(open(await sit({ bots: [0] })), { step: 1 });
  expect(await until('stderr', /words\./)).toContain('plays at random.\nOut of words.');
});

it.each(['two.mjs --earlier one.mjs', 'both.mjs'])('takes up a stored match with %s', async (rules) => {
  const store = `--store ${rules.length}.db`;
  const before = await serve(`one.mjs ${store}`);
  const ticket = await before.sit({ bots: [1] });
  expect(await before.open(ticket).play('7')).toEqual({ ok: true });
  await before.stop('SIGTERM');
  const table = (await serve(`${rules} ${store}`)).open(ticket);
  await reaches(table, { version: 2, step: 2, view: { said: ['7', expect.any(String)] } });
});

it('refuses a store or a port that is in use', async () => {
  const { port } = new URL((await serve('duel --store held.db')).url);
  const locked = await rollstep('serve duel --store held.db --port 0');
  expect([locked.code, locked.stderr]).toEqual([2, expect.stringMatching(/held\.db cannot be opened\. Another/)]);
  const { code, stderr } = await rollstep(`serve duel --store memory --bot random --port ${port}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Port ${port} is in use.`)]);
});

it.each([
  ['duel --bot nobody', 'There is no policy "nobody"'],
  ['duel --earlier dragon', 'dragon is another game than duel'],
  ['one.mjs --earlier two.mjs', 'Version 2 of words is not older than version 1'],
  ['duel --store one.mjs', 'It is not a rollstep store'],
  ['duel --origin example.com', 'Expected a site'],
])('refuses %s', async (flags, message) => {
  const { code, stderr } = await rollstep(`serve ${flags} --port 0`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
