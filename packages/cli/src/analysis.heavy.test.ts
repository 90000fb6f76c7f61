import { describe, expect, it } from 'vitest';
import { COIN, commandInFolder } from '../../../test/rollstep.js';

const { rollstep, inProcess, read, write } = commandInFolder();
const json = async (line) => JSON.parse((await inProcess(`${line} --json`)).stdout);

write('coin.mjs', COIN);
write('faulty.mjs', read('coin.mjs').replace("dice.chance(1, 2, 'coin')", 'state.coin.side'));
write(
  'veiled.mjs',
  read('coin.mjs').replace('invariants:', 'hidden: { view: () => null, viewEvent: () => null }, invariants:'),
);
write('attack.mjs', "export default () => ({ type: 'attack' });");
write('fly.mjs', "export default () => ({ type: 'fly' });");

describe('exact answers', () => {
  it('odds takes a policy by name or as a module', async () => {
    expect((await inProcess('odds dragon --policy attack')).stdout).toMatch(/won +0\.194232270\n.*5\.38 steps/s);
    expect((await json('odds dragon --policy attack.mjs')).results.won.lower).toBeCloseTo(0.1942322703624074, 12);
  });

  it('solve ranks the first actions, and says when the bounds are apart', async () => {
    expect(await json('solve dragon')).toMatchObject({
      converged: true,
      advice: [{ action: { type: 'heal' } }, {}, {}],
    });
    expect((await inProcess('solve duel --max-states 100')).stdout).toMatch(/0\.0+ to 1\.0+.*did not meet/s);
  });

  it('prove and check exit with 1 on a broken invariant', async () => {
    expect(await inProcess('prove coin.mjs')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/"never heads".*step 1: "toss", draws \[true\]/s),
    });
    expect(await inProcess('check coin.mjs')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/"never heads".*coin: true.*checkStep/s),
    });
    expect(await inProcess('prove dragon --max-states 10')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('cut short'),
    });
  });
});

describe('rollstep simulate', () => {
  it("keeps CSV cells as text, and takes a module's measures", async () => {
    expect((await inProcess('simulate coin.mjs --games 50 --csv')).stdout).toMatch(
      /^result,count,rate,lower,upper\n'=1\+1,\d+,.*\n"tails, ""sadly""",\d+,/,
    );
    const { measures, meanScores } = await json('simulate coin.mjs --games 50');
    expect(measures.heads.mean).toBeCloseTo(meanScores[0], 12);
  });

  it('gives one game of the run as a log', async () => {
    const log = (await inProcess('simulate duel --log-of 17')).stdout;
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
    expect((await inProcess('sweep dragon --vary dragon.health=1 --svg two.svg')).stderr).toContain(
      'never overwritten',
    );
  });

  it("keeps a user's text as text in the chart and the CSV", async () => {
    const { stdout } = await inProcess('sweep coin.mjs --vary name=<script>,@SUM(1) --svg text.svg --csv');
    expect(stdout).toContain("\n'@SUM(1),0.5,");
    expect(read('text.svg')).toContain('&#60;script&#62;');
  });

  it('spells out in a chart what XML forbids', async () => {
    await inProcess(['sweep', 'coin.mjs', '--vary', String.raw`name="\uffff\ufffe\ud800\u0000🎲"`, '--svg', 'odd.svg']);
    expect(read('odd.svg')).toContain(`${['', 'uffff', 'ufffe', 'ud800', 'u0000'].join('\\')}🎲<`);
  });

  it('takes a real result that the policy never reaches, though another is spelt much like it', async () => {
    write(
      'sides.mjs',
      COIN.replace("['toss']", "['x', 'o']").replace(
        /apply: .*\n.*/,
        `apply: (state, side) => void (state.heads = side),
      outcome: ({ heads }) => heads && { result: heads + '-wins', scores: [1] },`,
      ),
    );
    write('x.mjs', "export default () => 'x';");
    expect(await inProcess('sweep sides.mjs --vary name=a --policy x.mjs --result o-wins')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('No game ended in "o-wins". The results were: x-wins.\n'),
    });
  });

  it('says when no value reaches the target', async () => {
    const tuned = await inProcess('tune dragon --policy attack --vary dragon.health=20..25 --target 0.5');
    expect(tuned).toMatchObject({ code: 1, stdout: expect.stringContaining('No value from 20 to 25 reaches 50.00%.') });
    const coarse = await inProcess('tune dragon --policy attack --vary dragon.health=1..41:20 --target 0.5');
    expect(coarse).toMatchObject({ code: 1, stdout: expect.stringContaining('jumps over it') });
  });
});

it.each(['check', 'simulate', 'odds', 'solve'])("%s says where a user's rule threw", async (command) => {
  expect(await inProcess(`${command} faulty.mjs`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^\s+at .*faulty\.mjs:8:/m),
  });
});

describe('a TypeScript game of cards', () => {
  const source = `import { defineGame } from 'rollstep';
import * as z from 'zod';
interface Table {
  deck: string[];
}
export default defineGame({
  id: 'cards', version: 1, state: z.object({ deck: z.array(z.string()) }), action: z.enum(['draw']),
  setup: (): Table => ({ deck: ['ace', 'king'] }), actions: () => ['draw' as const], outcome: () => null,
  apply(table: Table, _action, { dice }) {
    dice.take(table.deck, 'card');
  },
});`;
  write('empty-deck.ts', source);

  it.each(['check', 'prove'])(
    '%s names the cards, and the line of the rule that drew from an empty pile',
    async (command) => {
      const { stdout } = await rollstep(`${command} empty-deck.ts`);
      expect(stdout).toMatch(/A rule threw: dice\.take.*\n +at \S*empty-deck\.ts:10:\d+\n/);
      expect(stdout).toMatch(/draws card: "(ace|king)"\n {4}deck: \["ace","king"\] → /);
    },
  );
});

it('has help with examples for each command, and a version', async () => {
  const { stdout } = await inProcess('--help');
  const names = stdout.match(/(?<=^ {2})\w+(?= \[options\])/gm);
  expect(names).toHaveLength(17);
  for (const name of names)
    expect(await inProcess(`${name} --help`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Examples:\n  rollstep ${name} `),
    });
  expect((await inProcess('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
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
  ['solve veiled.mjs --fractions', 2, /hidden information.*Leave out --fractions/],
  ['simulate dragon --games 1.5', 2, /whole number/],
  ['simulate dragon --policy fly.mjs --threads 2', 1, /In game 0, step 1.*fly/],
  ['sweep dragon --vary dragon.health=1..1e9', 2, /limit is 1000/],
  ['tune dragon --vary dragon.health=1..9 --vary player.health=1..9 --target 0.5', 2, /twice.*use sweep/],
  ['sweep dragon --vary dragon.health=5 --result wno', 2, /"wno".*Did you mean won/],
  ['tune dragon --vary dragon.health=9..1 --target 0.5', 2, /min <= max/],
])('rollstep %s exits with %i, and names the cause', async (line, code, cause) => {
  const result = await inProcess(line);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
});
