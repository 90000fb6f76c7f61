import { createRng } from 'rollstep';
import { simulate } from 'rollstep/analysis';
import { dragon, policies } from 'rollstep/dragon';
import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, startRollstep, read, write } = commandInFolder();
const json = async (line) => JSON.parse((await rollstep(`${line} --json`)).stdout);

write(
  'coin.mjs',
  `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'coin', version: 1, state: z.any(), action: z.any(),
    config: z.object({ name: z.string().default('') }),
    setup: () => ({ heads: null }),
    actions: () => ['toss'],
    apply: (state, _, { dice }) => void (state.heads = dice.chance(1, 2, 'coin')),
    outcome: ({ heads }) => (heads === null ? null : { result: heads ? '=1+1' : 'tails, "sadly"', scores: [Number(heads)] }),
    invariants: { 'never heads': ({ heads }) => !heads },
  });
  export const measures = { heads: ({ heads }) => Number(heads) };`,
);
write('faulty.mjs', read('coin.mjs').replace("dice.chance(1, 2, 'coin')", 'state.coin.side'));
write(
  'veiled.mjs',
  read('coin.mjs').replace('invariants:', 'hidden: { view: () => null, viewEvent: () => null }, invariants:'),
);
write('attack.mjs', "export default () => ({ type: 'attack' });");
write('fly.mjs', "export default () => ({ type: 'fly' });");

describe('exact answers', () => {
  it('odds takes a policy by name or as a module', async () => {
    expect((await rollstep('odds dragon --policy attack')).stdout).toMatch(/won +0\.194232270\n.*5\.38 steps/s);
    expect((await json('odds dragon --policy attack.mjs')).results.won.lower).toBeCloseTo(0.1942322703624074, 12);
  });

  it('solve ranks the first actions, and says when the bounds are apart', async () => {
    expect(await json('solve dragon')).toMatchObject({
      converged: true,
      advice: [{ action: { type: 'heal' } }, {}, {}],
    });
    expect((await rollstep('solve duel --max-states 100')).stdout).toMatch(/0\.0+ to 1\.0+.*did not meet/s);
  });

  it('prove and check exit with 1 on a broken invariant', async () => {
    expect(await rollstep('prove coin.mjs')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/"never heads".*step 1: "toss", draws \[true\]/s),
    });
    expect(await rollstep('check coin.mjs')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/"never heads".*coin: true.*checkStep/s),
    });
    expect(await rollstep('prove dragon --max-states 10')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('cut short'),
    });
  });
});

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

  it("keeps CSV cells as text, and takes a module's measures", async () => {
    expect((await rollstep('simulate coin.mjs --games 50 --csv')).stdout).toMatch(
      /^result,count,rate,lower,upper\n'=1\+1,\d+,.*\n"tails, ""sadly""",\d+,/,
    );
    const { measures, meanScores } = await json('simulate coin.mjs --games 50');
    expect(measures.heads.mean).toBeCloseTo(meanScores[0], 12);
  });

  it('gives one game of the run as a log', async () => {
    const log = (await rollstep('simulate duel --log-of 17')).stdout;
    expect(JSON.parse((await rollstep('replay - --json', log)).stdout).steps).toBe(
      (await json('simulate duel --first 17 --games 1')).meanSteps,
    );
  });
});

describe('balance', () => {
  it('sweeps two settings into a chart, with intervals where it simulated', async () => {
    const points = await json(
      'sweep dragon --policy attack --vary player.health=10,30 --vary dragon.health=10..20:10 --max-states 200 --games 500 --svg two.svg',
    );
    expect(points.map(({ method }) => method)).toEqual(['exact', 'exact', 'simulated', 'simulated']);
    expect(['polyline', 'circle', 'h8m'].map((part) => read('two.svg').split(part).length - 1)).toEqual([2, 8, 2]);
    expect((await rollstep('sweep dragon --vary dragon.health=1 --svg two.svg')).stderr).toContain('never overwritten');
  });

  it("keeps a user's text as text in the chart and the CSV", async () => {
    const { stdout } = await rollstep('sweep coin.mjs --vary name=<script>,@SUM(1) --svg text.svg --csv');
    expect(stdout).toContain("\n'@SUM(1),0.5,");
    expect(read('text.svg')).toContain('&#60;script&#62;');
  });

  it('prints the finished points on Ctrl-C', async () => {
    const { child, until, done } = startRollstep(
      'sweep dragon --policy attack --vary dragon.health=1..1000 --max-states 0 --games 50000 --json',
    );
    await until('stderr', /points? done|games/);
    child.kill('SIGINT');
    const { code, stdout } = await done;
    expect(code).toBe(130);
    expect(JSON.parse(stdout).length).toBeLessThan(1000);
  });

  it('says when no value reaches the target', async () => {
    const tuned = await rollstep('tune dragon --policy attack --vary dragon.health=20..25 --target 0.5');
    expect(tuned).toMatchObject({ code: 1, stdout: expect.stringContaining('No value from 20 to 25 reaches 50.00%.') });
    const coarse = await rollstep('tune dragon --policy attack --vary dragon.health=1..41:20 --target 0.5');
    expect(coarse).toMatchObject({ code: 1, stdout: expect.stringContaining('jumps over it') });
  });
});

it.each(['check', 'simulate', 'odds', 'solve'])("%s says where a user's rule threw", async (command) => {
  expect(await rollstep(`${command} faulty.mjs`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^\s+at .*faulty\.mjs:8:/m),
  });
});

it('has help with examples for each command, and a version', async () => {
  const { stdout } = await rollstep('--help');
  const names = stdout.match(/(?<=^ {2})\w+(?= \[options\])/gm);
  expect(names).toHaveLength(10);
  for (const name of names)
    expect(await rollstep(`${name} --help`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Examples:\n  rollstep ${name} `),
    });
  expect((await rollstep('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

it.each([
  ['paly dragon', 2, /unknown command/],
  ['play', 2, /Name a game/],
  ['play chess', 2, /no game "chess"/],
  ['play attack.mjs', 2, /not a game/],
  ['play dragon --seed word --algorithm python', 2, /integer seed/],
  ['play dragon --set dragon.helth=5', 2, /helth/],
  ['play dragon --set __proto__.x=1', 2, /__proto__/],
  ['play dragon --config coin.mjs', 2, /expected JSON/],
  ['play dungeon --map coin.mjs', 2, /line 1, column 1/],
  ['play dragon --seed 1 --bot 1=random', 2, /seats 0 to 0/],
  ['play --resume x --seed 1', 2, /cannot be used with/],
  ['odds dragon --policy clever', 2, /no policy "clever".*careful/],
  ['odds dragon --policy search', 2, /Use rollstep simulate/],
  ['simulate veiled.mjs --policy search', 2, /export sample/],
  ['solve examples/liars-dice.ts', 2, /hidden information.*simulate/],
  ['simulate dragon --games 1.5', 2, /whole number/],
  ['simulate dragon --policy fly.mjs --threads 2', 1, /In game 0, step 1.*fly/],
  ['sweep dragon --vary dragon.health=1..1e9', 2, /limit is 1000/],
  ['tune dragon --vary dragon.health=9..1 --target 0.5', 2, /min <= max/],
])('rollstep %s exits with %i, and names the cause', async (line, code, cause) => {
  const result = await rollstep(line);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
});
