import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { dragon } from 'rollstep/dragon';
import { replay } from 'rollstep/replay';
import { expect, it, onTestFinished, vi } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { startRollstep, write } = commandInFolder();
const HEARTS = fileURLToPath(new URL('../../../examples/hearts/index.ts', import.meta.url));

/** A game with no text, whose rule for walking is in another file. Its invariant is on line 8. */
const race = (walk) => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  import { walk } from './${walk}';
  export default defineGame({
    id: 'race', version: 1, state: z.any(), action: z.enum(['walk', 'roll']),
    config: z.object({ goal: z.int().default(20) }), setup: () => ({ at: 0, roll: 0 }), actions: () => ['walk', 'roll'],
    apply(state, action, { dice }) { if (action === 'walk') walk(state); else state.roll = dice.int(1, 6); },
    invariants: { 'no six at 2': ({ at, roll }) => at !== 2 || roll !== 6 },
    outcome: ({ at }, { goal }) => (at < goal ? null : { result: 'home', scores: [1] }),
  });
  export const policies = { walker: () => 'walk' };`;
const walking = (body) => `export function walk(state) {\n  ${body}\n}\n`;
write('walk.mjs', walking('state.at++;'));
write('race.mjs', race('walk.mjs'));

async function dev(flags) {
  const server = startRollstep(`dev ${flags} --port 0 --seed 1`);
  onTestFinished(() => void server.child.kill('SIGKILL'));
  const printed = await Promise.race([server.until('stdout', /\n/), server.done.then(({ stderr }) => stderr)]);
  expect(printed).toMatch(/^Inspecting \w+ at http:\/\/127\.0\.0\.1:\d+\n$/);
  const [url] = /http\S+/.exec(printed);
  const seen = {};
  const [stream] = await once(get(`${url}/events`), 'response');
  createInterface(stream)
    .on('error', () => {})
    .on('line', (line) => line && Object.assign(seen, JSON.parse(line.slice(6))));
  const post = async (path, body) => (await fetch(url + path, { method: 'POST', body })).json();
  const send = (command) => post('/command', JSON.stringify(command));
  const until = (expected) => vi.waitFor(() => expect(seen).toMatchObject(expected), 40_000);
  const shows = (snapshot) => until({ snapshot });
  const play = (action) => send({ type: 'play', seat: 0, action });
  const read = async (path) => (await fetch(url + path)).text();
  return { ...server, url, seen, post, send, until, shows, play, read };
}

it('plays the dragon, gives exact odds, saves and opens its log, and exits with 0', async () => {
  const { send, play, shows, until, read, post, child, done, seen } = await dev('dragon');
  expect((await play({ type: 'dance' })).problem.message).toContain('Not an action of dragon');
  await send({ type: 'type', seat: 0, text: '{"type":"attack"}' });
  await shows({ length: 1 });
  const log = await read('/log');
  expect(replay(dragon, log).match.state).toEqual(seen.snapshot.position.state);
  expect(await post('/log', Buffer.from(`\ufeff${log}`, 'utf16le'))).toEqual({ ok: true });
  await shows({ branch: 2, position: { step: 1 }, difference: null });
  expect((await post('/log', 'hello')).ok).toBe(false);
  await send({ type: 'odds', isOn: true });
  await until({ odds: { exact: true } });
  child.kill('SIGTERM');
  await done;
  expect(child.exitCode).toBe(0);
});

it('branches without copies, forces draws, and opens a failed check', async () => {
  const { send, play, shows, until, read } = await dev('race.mjs');
  for (const action of ['walk', 'walk', 'walk']) await play(action);
  for (const action of ['walk', 'roll', 'roll']) {
    await send({ type: 'go', step: 1, branch: 1 });
    await play(action);
  }
  await shows({ branch: 2, branches: [{ length: 3 }, { length: 2 }] });
  expect((await send({ type: 'redraw', draw: 0, value: 7 })).problem.message).toContain(
    'int(1, 6), which cannot give 7',
  );
  for (const value of [3, 4]) {
    await send({ type: 'force', draws: [value] });
    await play('roll');
    await shows({ position: { state: { roll: value } } });
  }
  expect(await read('/log')).toContain('has a chosen draw');
  await send({ type: 'check' });
  await until({ check: { status: 'failed', problem: { place: { file: 'race.mjs', line: 8 } } } });
  await send({ type: 'open-failure' });
  await shows({ position: { state: { at: 2, roll: 6 } }, problem: { place: { line: 8 } } });
});

it.each(['mjs', 'ts'])(
  'follows an imported .%s file through every kind of fault',
  { timeout: 120_000 },
  async (ending) => {
    const file = `edited.${ending}`;
    write(file, walking('state.at++;'));
    write(`edited-race.${ending}`, race(file));
    const { play, shows } = await dev(`edited-race.${ending}`);
    for (const action of ['walk', 'walk', 'walk']) await play(action);
    const fault = (words) => ({
      length: 3,
      problem: { message: expect.stringContaining(words), place: { file, line: 2 } },
    });
    for (const [body, expected] of [
      [
        'state.at += state.at ? 2 : 1;',
        { position: { step: 3 }, difference: { step: 2, message: 'state.at was 2, now 3' } },
      ],
      ['state.at +;', fault('Cannot load')],
      ["if (state.at++) throw new Error('Tripped.');", { ...fault('Tripped.'), playable: 1 }],
      ['state.at++; while (state.at === 3);', { ...fault('loop for ever'), playable: 2 }],
      ['state.at++;', { position: { step: 3, state: { at: 3 } }, difference: null, problem: null }],
    ]) {
      write(file, walking(body));
      await shows(expected);
    }
  },
);

it('sends only the current step and a window of rows of a game of 5,000 steps', async () => {
  const { send, shows, read, seen } = await dev('race.mjs --set goal=5000');
  await send({ type: 'bots', bots: ['walker'], until: 'end' });
  await shows({ length: 5000, areBotsPlaying: false, position: { outcome: { result: 'home' } } });
  await send({ type: 'go', step: 2500 });
  await shows({ position: { state: { at: 2500 }, before: { at: 2499 } } });
  expect(JSON.stringify(seen.snapshot).length).toBeLessThan(2000);
  expect(JSON.parse(await read('/rows?from=4000&count=9999'))).toHaveLength(500);
});

it('shows every view of Hearts, says what its odds know, and lets bots finish it', { timeout: 120_000 }, async () => {
  const { send, shows, until, seen } = await dev(`${HEARTS} --set oneDeal=true`);
  await send({ type: 'bots', bots: Array(4).fill('random'), until: 'end' });
  await shows({ areBotsPlaying: false, problem: null, position: { outcome: { scores: expect.any(Array) } } });
  expect(seen.snapshot.position.views.map(({ seat }) => seat)).toEqual([0, 1, 2, 3, null]);
  expect(seen.snapshot.zones).toContain('hands.2');
  await send({ type: 'go', step: seen.snapshot.length - 2 });
  await send({ type: 'odds', isOn: true });
  await until({ odds: { exact: false, caption: expect.stringContaining('secrets') } });
});

it('refuses other sites, malformed commands, long bodies and bots that name a file', async () => {
  const { url, send } = await dev('race.mjs');
  for (const headers of [{ host: 'example.com' }, { origin: 'http://example.com' }])
    expect((await once(get(`${url}/rows`, { headers }), 'response'))[0].statusCode).toBe(403);
  expect((await send({ type: 'go', step: -1 })).problem.message).toContain('no valid "step"');
  expect((await send({ type: 'new', seed: 'x'.repeat(1e6) })).problem.message).toContain('1,000,000 bytes');
  expect((await send({ type: 'bots', bots: ['walk.mjs'], until: 'step' })).problem.message).toContain(
    'There is no bot',
  );
});
