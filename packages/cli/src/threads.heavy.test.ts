import { createRng } from 'rollstep';
import { simulate } from 'rollstep/analysis';
import { dragon, policies } from 'rollstep/dragon';
import { describe, expect, it, onTestFinished } from 'vitest';
import { COIN, commandInFolder } from '../../../test/rollstep.js';

const { rollstep, startRollstep, read, write } = commandInFolder();
write('fly.mjs', "export default () => ({ type: 'fly' });");

// Each toss takes `ms`. The one after `stallAfter` tosses, or any with the name "stall", says so and never ends.
write(
  'slow.mjs',
  `import { writeSync } from 'node:fs';
  let tosses = 0;
  function toss({ name, ms, stallAfter }) {
    if (name === 'stall' || tosses++ === stallAfter) for (writeSync(2, 'stalled\\n'); ; );
    for (const end = performance.now() + ms; performance.now() < end; );
  }
  ${COIN.replace(
    "z.string().default('')",
    "z.string().default(''), ms: z.number().default(0), stallAfter: z.number().default(-1)",
  )
    .replace('{ dice }) => void (', '{ dice, config }) => void (toss(config), ')
    .replace('({ heads }) => Number(heads)', '({ heads }) => (heads ? 0.1 : 0.7)')}`,
);
write('late.mjs', read('slow.mjs').replace("name === 'stall'", 'ms > 0'));

/** Sends one Ctrl-C once stderr shows `sign`. */
async function interrupted(line, sign) {
  const { child, until, done } = startRollstep(line);
  onTestFinished(() => void child.kill('SIGKILL'));
  await until('stderr', sign);
  child.kill('SIGINT');
  return done;
}

describe('rollstep simulate', () => {
  it("gives the library's counts, and the same bytes on any number of threads", async () => {
    const runs = await Promise.all(
      [1, 3].map((threads) =>
        rollstep(`simulate dragon --policy attack --games 2345 --seed 9 --json --threads ${threads}`),
      ),
    );
    expect(runs[0].stdout).toBe(runs[1].stdout);
    const { results, lengths } = simulate(dragon, { policy: policies.attack, games: 2345, rng: createRng(9) });
    expect(JSON.parse(runs[0].stdout)).toMatchObject({ games: 2345, results, lengths });
  });

  it('prints what was finished on Ctrl-C', async () => {
    const { child, until, done } = startRollstep('simulate dragon --policy attack --games 1000000000 --json');
    await until('stderr', /of 1,000,000,000 games/);
    child.kill('SIGINT');
    const { code, stdout } = await done;
    const { games, results } = JSON.parse(stdout);
    expect([code, results.won.count + results.lost.count]).toEqual([130, games]);
    expect(results.won.rate).toBeCloseTo(0.194, 1);
  });

  it('fails with one message, and no crash, while other threads are still answering', async () => {
    for (let run = 0; run < 8; run++) {
      const { code, stderr } = await rollstep('simulate dragon --policy fly.mjs --threads 4');
      expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: In game 0, step 1.*\n$/)]);
    }
  });

  it('sums slow games, which it plays one at a time, to the same last digit', async () => {
    const [quick, slow] = await Promise.all(
      [0, 21].map(async (ms) => {
        const { stdout } = await rollstep(`simulate slow.mjs --set ms=${ms} --games 401 --threads 2 --json`);
        return { ...JSON.parse(stdout), run: 'of another config', identity: 'of another config' };
      }),
    );
    expect(slow).toEqual(quick);
  });

  it.each([1, 2])(
    'stops in the middle of a game on %i thread(s), and keeps the slow games before it',
    async (threads) => {
      const { code, stdout } = await interrupted(
        `simulate slow.mjs --set ms=30 --set stallAfter=3 --threads ${threads} --json`,
        new RegExp(`(stalled.*){${threads}}`, 's'),
      );
      expect([code, JSON.parse(stdout).games]).toEqual([130, 3 * threads]);
    },
  );

  it('says so if no game was finished', async () => {
    expect(await interrupted('simulate slow.mjs --set name=stall', /stalled/)).toMatchObject({
      code: 130,
      stdout: '',
      stderr: expect.stringContaining('No game was finished'),
    });
  });
});

describe.each([
  ['exact', ''],
  ['simulated', ' --max-states 0 --games 100 --threads 2'],
])('Ctrl-C in the middle of a point that is %s', (method, flags) => {
  it('leaves a sweep with the points before it', async () => {
    const { code, stdout } = await interrupted(`sweep slow.mjs --vary name=a,b,stall,c --json${flags}`, /stalled/);
    expect(code).toBe(130);
    expect(JSON.parse(stdout)).toMatchObject(['a', 'b'].map((name) => ({ settings: { name }, method })));
    for (const { rate } of JSON.parse(stdout)) expect(Math.abs(rate - 0.5)).toBeLessThan(0.2);
  });

  it('leaves a tuning with the points before it', async () => {
    const { code, stdout } = await interrupted(`tune late.mjs --vary ms=0..1 --target 0.9 --json${flags}`, /stalled/);
    expect([code, JSON.parse(stdout)]).toMatchObject([130, { points: [{ settings: { ms: 0 }, method }] }]);
  });
});

it.each(['simulate dragon', 'compare dragon --policy attack', 'sweep dragon --vary dragon.health=5,6'])(
  'reports a policy that ends its thread in %s',
  async (line) => {
    write('exit.mjs', 'export default () => process.exit(7);');
    const { code, stderr } = await rollstep(`${line} --policy exit.mjs`);
    expect([code, stderr]).toEqual([1, expect.stringContaining("The game's code ended its thread, with exit code 7.")]);
  },
);
