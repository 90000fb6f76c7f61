import { existsSync, readdirSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, inProcess, inShell, read, write, pathOf } = commandInFolder();
const json = async (line) => JSON.parse((await inProcess(`${line} --json`)).stdout);

// Open one of the doors. Behind the door `prize` is a win 9 times in 10, and behind any other 1 time in 10.
write(
  'doors.mjs',
  `import { writeFileSync } from 'node:fs';
  import { defineGame } from 'rollstep';
  import * as z from 'zod';
  let opened = 0;
  export default defineGame({
    id: 'doors', version: 1, state: z.any(), action: z.any(),
    config: z.object({ prize: z.int().default(1), doors: z.int().default(3), flag: z.string().default('') }),
    setup: () => ({ won: null }),
    actions: (_, { doors }) => Array.from({ length: doors }, (_, door) => 'door ' + door),
    apply(state, door, { dice, config }) {
      if (config.flag && ++opened === 500) writeFileSync(config.flag, '');
      state.won = dice.chance(door === 'door ' + config.prize ? 9 : 1, 10);
    },
    outcome: ({ won }) => (won === null ? null : { result: won ? 'won' : 'lost', scores: [Number(won)] }),
  });
  export const policies = { first: () => 'door 0' };`,
);

let first;
beforeAll(async () => {
  first = await json('train doors.mjs --games 2000 --out doors.json');
  await inProcess('train doors.mjs --games 2000 --seed 2 --test-games 0 --out other.json');
  write('cut.json', read('doors.json').slice(0, 200));
  write('bare.json', '{"model":"rollstep"}');
  write('strategy.json', '{"rollstep":"strategy","format":1}');
});

describe('rollstep train', () => {
  it("ends with the bot's score beside random play and the game's policies", () => {
    const near = (score) => expect.closeTo(score, 1);
    expect(first).toMatchObject({
      games: 2000,
      tests: [
        { rival: 'random', scores: [near(0.9), near(1.1 / 3)], interval: { lower: near(0.88), upper: near(0.92) } },
        { rival: 'first', scores: [near(0.9), near(0.1)] },
      ],
    });
  });

  it('repeats for a seed and a number of games, and goes on into the same file', async () => {
    await inProcess('train doors.mjs --games 2000 --test-games 0 --out again.json');
    expect(read('again.json')).toBe(read('doors.json'));
    const { code } = await inProcess('train doors.mjs --games 100 --test-games 0 --from again.json --out ./again.json');
    expect(code).toBe(0);
    expect(read('again.json')).not.toBe(read('doors.json'));
    expect(readdirSync(pathOf('.')).filter((name) => name.startsWith('again'))).toEqual(['again.json']);
  });

  it.each([
    ['INT', 130],
    ['TERM', 143],
  ])('keeps its model at SIG%s, even if the signal comes twice', async (signal, code) => {
    const { stdout } = await inShell(
      `node "$0" train doors.mjs --seconds 600 --set flag=${signal} --out ${signal}.json &
      until [ -e ${signal} ] || ! kill -0 $!; do sleep 0.05; done; kill -${signal} $! $!; wait $!; echo "exit $?"`,
    );
    expect(stdout).toContain(`Wrote ${signal}.json.\nexit ${code}`);
    expect((await inProcess(`odds doors.mjs --policy ${signal}.json`)).code).toBe(0);
  });

  it.each([
    ['train doors.mjs --out doors.json', /exists already/],
    ['train doors.mjs --from other.json --out doors.json', /exists already/],
    ['train doors.mjs --out none/new.json', /no such file or folder/],
    ['train doors.mjs --out new.ts', /read as a module/],
    ['train doors.mjs --from strategy.json --out new.json', /is a strategy, not a model/],
    ['train dragon --from doors.json --out new.json', /doors.json: .*doors/],
    ['odds dragon --policy doors.json', /doors.json: .*doors/],
    ['odds doors.mjs --policy cut.json', /cut.json: line 1/],
    ['odds doors.mjs --policy bare.json', /bare.json: /],
    ['odds doors.mjs --config doors.json', /is a model, not a file of settings. Give it to --policy/],
    ['replay doors.json', /is a model, not a log/],
  ])('refuses %s', async (line, message) => {
    expect(await inProcess(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(existsSync(pathOf('new.json'))).toBe(false);
  });
});

describe('a model file', () => {
  it('has exact odds, plays a seat, and plays rollouts', async () => {
    expect((await json('odds doors.mjs --policy doors.json')).score.lower).toBeCloseTo(0.9, 9);
    expect((await inProcess('play doors.mjs --seed 1 --bot 0=doors.json')).stdout).toContain('door 1');
    const search = 'simulate doors.mjs --games 5 --policy search --iterations 10 --rollout doors.json';
    expect((await json(search)).games).toBe(5);
  });

  it.each(['--policy', '--name night --policy', '--policy search --iterations 5 --rollout'])(
    'does not merge with another model of the same name, under %s',
    async (flags) => {
      async function part(model, at) {
        write('bot.json', read(model));
        const { stdout } = await inProcess(`simulate doors.mjs --games 5 --first ${at} ${flags} bot.json --json`);
        write(`${at}.json`, stdout);
      }
      await part('doors.json', 0);
      await part('doors.json', 5);
      await part('other.json', 10);
      expect((await json('merge 0.json 5.json')).games).toBe(10);
      expect(await inProcess('merge 0.json 10.json')).toMatchObject({
        code: 2,
        stderr: expect.stringMatching('model'),
      });
    },
  );
});

describe('the policy "train"', () => {
  it('plays the model that rollstep train writes for the same seed and games', async () => {
    const trained = await json('simulate doors.mjs --games 50 --policy train --train-games 2000 --threads 2');
    expect(trained.run).toBe((await json('simulate doors.mjs --games 50 --policy doors.json')).run);
  });

  it('learns each point of a sweep, with the same result on any number of threads', async () => {
    const line = 'sweep doors.mjs --policy train --train-games 2000 --vary prize=0..2 --games 500 --max-states 0';
    const points = await json(line);
    expect(points.map(({ rate }) => rate)).toEqual([0, 1, 2].map(() => expect.closeTo(0.9, 1)));
    expect(await json(`${line} --threads 2`)).toEqual(points);
  });
});

describe('an answer that is measured again', () => {
  it('stands if more training does no better', async () => {
    const { stdout, stderr } = await rollstep(
      'tune doors.mjs --policy train --train-games 2000 --vary doors=2..3 --target 90%',
    );
    expect(stdout).toMatch(/with 8,000 more games of training:.*score +90.00% \(exact\) +90.00% \(exact\) +no/s);
    expect(stderr).not.toContain('warning');
  });

  // Five iterations cannot try twenty doors, and twenty can.
  it.each(['tune --target 20%', 'fit --target won=20%'])(
    'gets a warning if more search does better: %s',
    async (ask) => {
      const line = `${ask} doors.mjs --policy search --iterations 5 --vary doors=20..20 --set prize=17 --games 500 --json`;
      const { stdout, stderr } = await rollstep(line);
      const { recheck, warnings } = JSON.parse(stdout);
      expect(recheck).toMatchObject({ effort: '20 iterations a move', figures: [{ moved: true }] });
      expect(stderr).toContain(`warning: ${warnings.at(-1)}`);
      expect(warnings.at(-1)).toContain("the bot's, not the game's");
    },
  );
});
