import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createRng } from 'rollstep';
import { startMatch } from 'rollstep/replay';
import { expect, it, onTestFinished } from 'vitest';
import { clientOf } from '../test/host/client.js';
import { newFolder } from '../test/host/host.js';
import { pick, store } from '../test/host/matches.js';
import deckBuilder from './deck-builder/index.js';

const ARGUMENTS = ['--import', 'tsx', fileURLToPath(new URL('./serve.ts', import.meta.url))];
const envOf = (folder, more = {}) => ({ ...process.env, PORT: '0', MATCHES: folder, TURN_SECONDS: '600', ...more });

async function serve(folder) {
  const child = spawn(process.execPath, ARGUMENTS, { env: envOf(folder), stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), exited]);
  return { child, exited, ...clientOf(/127\.0\.0\.1:(\d+)/.exec(greeting)[1]) };
}

it('loses no acknowledged action to kill -9, with actions in flight', async () => {
  const folder = newFolder();
  const game = deckBuilder.configure({ seats: 3, rounds: 50 });
  const ids = Array.from({ length: 8 }, (_, seed) => store(folder, startMatch(game, createRng(seed))));
  const acknowledged = ids.map(() => []);
  let cutOff = 0;

  async function playUntilKilled({ child, exited, show, act }, quota) {
    let left = quota;
    async function client(id, index) {
      for (let position = await show(id, null); ; ) {
        const seat = pick(position.actors, position.step);
        const action = pick((await show(id, seat)).actions, `${index} ${position.step}`);
        position = await act(id, seat, action).catch((error) => {
          cutOff += 1;
          throw error;
        });
        expect(position.status).toBe(200);
        acknowledged[index].push({ step: position.step, seat, action, view: position.view });
        if (--left === 0) child.kill('SIGKILL');
      }
    }
    const ends = await Promise.allSettled(ids.map(client));
    for (const { reason } of ends) expect(reason).toBeInstanceOf(TypeError);
    expect(await exited).toEqual([null, 'SIGKILL']);
  }

  let server = await serve(folder);
  for (const quota of [20, 55, 90]) {
    await playUntilKilled(server, quota);
    server = await serve(folder);
    for (const [index, id] of ids.entries()) {
      const histories = await Promise.all([0, 1, 2].map((seat) => server.history(id, seat)));
      for (const moment of acknowledged[index]) expect(histories[moment.seat][moment.step]).toMatchObject(moment);
    }
  }
  expect(acknowledged.flat().length).toBeGreaterThanOrEqual(165);
  expect(cutOff).toBeGreaterThan(0);
});

it("keeps a new match and a seat's token through kill -9", async () => {
  const folder = newFolder();
  const first = await serve(folder);
  const { id } = await first.call('POST', '/matches', undefined, { seats: 3 });
  const { token } = await first.call('POST', `/matches/${id}/seats`);
  const before = await first.call('GET', `/matches/${id}`, token);
  first.child.kill('SIGKILL');
  await first.exited;
  expect(await (await serve(folder)).call('GET', `/matches/${id}`, token)).toEqual({ ...before, status: 200, seat: 0 });
});

it('refuses a bad setting, and a folder that another server is using', async () => {
  const folder = newFolder();
  await serve(folder);
  const run = (more) =>
    spawnSync(process.execPath, ARGUMENTS, { env: envOf(folder, more), encoding: 'utf8', timeout: 60_000 });
  expect(run({})).toMatchObject({ status: 2, stderr: expect.stringContaining(`${folder}.db`) });
  expect(run({ TURN_SECONDS: '1m' })).toMatchObject({
    status: 2,
    stderr: 'TURN_SECONDS must be a number of seconds above 0; got "1m".\n',
  });
});
