import { once } from 'node:events';
import { memoryStore } from 'rollstep/host';
import { expect, test, vi } from 'vitest';
import { eventually, OK, refused, serve, skipTime, until, wordsWith } from './harness.js';

test('malformed and oversized messages are refused, and change nothing', async () => {
  const { start, raw, entries } = await serve();
  const { id, tickets, tables } = await start();
  const { socket, frames, ask } = await raw(tickets[0]);
  const bad = ['', '{', 'null', '[]', '{"type":"dance"}', '{"type":"play","id":"a","revision":-1,"action":"yes"}'];
  bad.push('[7,2,"yes"]', `["${'a'.repeat(65)}",2,"yes"]`, '["a",2.5,"yes"]', '["a","2","yes"]');
  for (const text of bad) socket.send(text);
  expect((await ask({ type: 'play', id: 'b', revision: 2 })).error.code).toBe('invalid-action');
  expect(frames.flatMap(({ error }) => error?.code ?? [])).toEqual(bad.map(() => 'malformed'));
  socket.send('x'.repeat(20_000));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  expect(await tables[0].play('x'.repeat(20_000))).toMatchObject(refused('too-large'));
  expect(await tables[0].play('rude')).toMatchObject(refused('illegal-action'));
  expect(await tables[1].play('yes')).toMatchObject(refused('not-your-turn'));
  expect(await entries(id)).toHaveLength(3);
});

test('bad requests to the lobby are refused with their cause', async () => {
  const { client, open } = await serve({ choices: ['goal'], limits: { matches: 1 } });
  const codeOf = (request) => request.catch(({ code }) => code);
  expect(await codeOf(client.create('chess'))).toBe('not-found');
  expect(await codeOf(client.create('words', { config: { padding: 1 } }))).toBe('invalid-config');
  expect(await codeOf(client.create('words', { config: { goal: 'far' } }))).toBe('invalid-config');
  expect(await codeOf(client.create('words', { bots: [2] }))).toBe('no-seat');
  const { id } = await client.create('words');
  expect(await codeOf(client.create('words'))).toBe('full');
  for (const name of ['', 'a\u001b[2J', 'x'.repeat(41)])
    expect(await codeOf(client.join(id, { name }))).toBe('malformed');
  expect(await codeOf(client.join(id, { name: 'x'.repeat(5000) }))).toBe('too-large');
  const forged = open({ match: id, seat: 0, token: 'guess' });
  expect(await forged.play('yes')).toMatchObject(refused('wrong-token'));
  expect(forged.get()).toMatchObject({ connected: false, error: { code: 'wrong-token' }, view: null });
  expect(await open('nowhere').play('yes')).toMatchObject(refused('not-found'));
});

test('messages and new matches that come too often are refused', async () => {
  const { seat, raw, client, entries } = await serve({ limits: { messagesPerSecond: 0.001, matchesPerSecond: 0.001 } });
  const { id, tickets } = await seat();
  const { ask } = await raw(tickets[0]);
  expect((await ask({ type: 'play', id: 'a', revision: 2, action: 'yes' })).error.code).toBe('too-frequent');
  expect(await entries(id)).toHaveLength(3);
  await expect(client.create('words')).rejects.toMatchObject({ code: 'too-frequent' });
});

test('a client that stops reading is dropped', async () => {
  const { seat, raw, open } = await serve({ limits: false });
  const { tickets } = await seat({ config: { padding: 500_000 } });
  const [{ socket, send }, rival] = [await raw(tickets[0]), open(tickets[1])];
  await until(rival, ({ players }) => players[0].present);
  socket.pause();
  for (let id = 0; id < 60; id++) send({ type: 'history', id: `${id}`, from: 0 });
  await until(rival, ({ players }) => {
    // It keeps talking, so it is not for its silence that it is dropped.
    send({ type: 'ping' });
    return !players[0].present;
  });
  expect(await rival.play('wave')).toEqual(OK);
});

test('a rule that throws changes nothing, and only the operator learns why', async () => {
  const { start, problems } = await serve();
  const [ada] = (await start()).tables;
  const result = await ada.play('boom');
  expect(result).toMatchObject(refused('failed'));
  expect(result.error.message).not.toContain('secret');
  expect(problems[0].cause.message).toContain('secret-1');
  expect(await ada.play('yes')).toEqual(OK);
  expect(ada.get().view.said).toEqual(['yes']);
});

test('a move that was stored is acknowledged, even if its view then fails', async () => {
  const view = ({ said, secrets }) => (said.length === 0 ? {} : JSON.parse(secrets[1]));
  const { start } = await serve({ games: [wordsWith({ hidden: { view, viewEvent: () => null } })] });
  const [ada] = (await start()).tables;
  expect(await ada.play('yes')).toEqual(OK);
  const { error } = await until(ada, (snapshot) => snapshot.error);
  expect(error.code).toBe('failed');
  expect(error.message).not.toContain('secret');
});

test.each([
  ['throws', () => JSON.parse('{')],
  ['rejects', () => Promise.reject(new Error('It is lost.'))],
  ['cheats', () => 'rude'],
])('a bot that %s plays at random', async (_, bot) => {
  const { start, problems } = await serve({ bots: { words: bot } });
  const [table] = (await start({ bots: [0] })).tables;
  expect((await until(table, ({ step }) => step === 1)).view.said[0]).toMatch(/^(yes|no)$/);
  expect(problems).toHaveLength(1);
});

test.each([
  ['another value', { apply: ({ said }, word) => void said.push(word.toUpperCase()) }],
  ['one more change', { apply: (state, word) => void (state.waves = state.said.push(word)) }],
  ['no change', { apply() {} }],
  ['one more draw', { apply: ({ said }, word, { dice }) => void said.push(dice.pick([word, word])) }],
  ['another outcome', { outcome: ({ said }) => (said.length > 0 ? { result: 'done', scores: [1, 0] } : null) }],
])('a match is refused if rules of the same version give its last step %s', async (_, changes) => {
  const { start, restart, problems } = await serve();
  const [table] = (await start()).tables;
  await table.play('yes');
  await restart({ games: [wordsWith(changes)] });
  expect((await until(table, (snapshot) => snapshot.error)).error.code).toBe('damaged');
  expect(problems[0].cause.message).toContain('Step 1 gives another state');
});

test('a damaged match affects no other, and its rows are kept', async () => {
  const { start, restart, entries } = await serve();
  const [damaged, sound] = [await start(), await start()];
  await damaged.tables[0].play('yes');
  const stored = await entries(damaged.id);
  const apply = (state) => JSON.parse(`${state.secrets}`);
  await restart({ games: [wordsWith({ apply })] });
  const { error } = await until(damaged.tables[1], (snapshot) => snapshot.error);
  expect(error.code).toBe('damaged');
  expect(error.message).not.toContain('secret');
  expect(await sound.tables[0].history()).toHaveLength(1);
  expect(await entries(damaged.id)).toEqual(stored);
});

test.each([false, true])(
  'a failed write is not acknowledged, and plays once later (it was stored: %s)',
  async (isStored) => {
    const [inner, failing] = [memoryStore(), { isDown: false }];
    const fail = () => Promise.reject(new Error('The disk is gone.'));
    const store = {
      ...inner,
      read: (...args) => (failing.isDown ? fail() : inner.read(...args)),
      async append(rows) {
        const isNew = (isStored || !failing.isDown) && (await inner.append(rows));
        return failing.isDown ? fail() : isNew;
      },
    };
    const { start, raw, entries, problems } = await serve({ store });
    const { id, tickets, tables } = await start();
    const { ask } = await raw(tickets[0]);
    const move = { type: 'play', id: 'move', revision: 2, action: 'yes' };
    failing.isDown = true;
    expect((await ask(move)).error.code).toBe('unavailable');
    expect((await ask(move)).error.code).toBe('unavailable');
    expect(tables[1].get().step).toBe(0);
    expect(problems).toHaveLength(1);
    failing.isDown = false;
    // The other seat learns of a move that was stored, even though its sender does not ask again.
    await until(tables[1], ({ step }) => step === Number(isStored));
    expect(await ask(move)).toEqual({ id: 'move' });
    await until(tables[1], ({ step }) => step === 1);
    expect(await tables[1].play('no')).toEqual(OK);
    expect((await entries(id)).slice(3).map(({ action }) => action)).toEqual(['yes', 'no']);
  },
);

test('an idle match leaves memory, and a watched one stays', async () => {
  const store = memoryStore();
  const { start, seat, logs } = await serve({ store });
  const [watched, idle] = [await start(), await seat()];
  const [read, due] = [vi.spyOn(store, 'read'), vi.spyOn(store, 'due')];
  skipTime(60_000);
  await eventually(() => expect(due).toHaveBeenCalled());
  await Promise.all([logs(watched.id), logs(idle.id)]);
  expect(read.mock.calls).toEqual([[idle.id, 0]]);
});
