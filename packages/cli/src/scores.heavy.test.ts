import { describe, expect, it } from 'vitest';
import { COIN, commandInFolder } from '../../../test/rollstep.js';

const { inProcess, read, write } = commandInFolder();
const text = async (line) => (await inProcess(line)).stdout;
const json = async (line) => JSON.parse(await text(`${line} --json`));

// Roll a die `rolls` times, and score the total.
const dice = (most) => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'dice', version: 1, state: z.any(), action: z.any(), scoreRange: [0, ${most}],
    config: z.object({ rolls: z.int().default(2), sides: z.int().default(6) }),
    setup: () => ({ rolled: 0, total: 0 }),
    actions: () => ['roll'],
    apply(state, _, { dice, config }) { state.rolled++; state.total += dice.int(1, config.sides); },
    outcome: ({ rolled, total }, { rolls }) => (rolled < rolls ? null : { result: 'over', scores: [total] }),
  });
  export const measures = {
    rolled: ({ rolled }) => rolled,
    tenth: ({ total }) => total / 10,
    pair: ({ total }) => [total],
    odd: ({ total }) => (total % 2 ? '=<b>\\n\\x1b' : 'even'),
  };`;
write('finite.mjs', dice(1000));
write('open.mjs', dice(Infinity));
write('coin.mjs', COIN);

describe('a score', () => {
  it('is never a percentage in a sweep, while its rate stays scaled', async () => {
    expect(await text('sweep finite.mjs --vary rolls=1,2 --svg score.svg')).toMatch(/^1 +3\.5000 .*\n2 +7\.0000 /m);
    expect(read('score.svg')).toContain('<title>7.0000</title>');
    expect(read('score.svg')).not.toMatch(/%</);
    const [heading, row] = (await text('sweep finite.mjs --vary rolls=2 --csv')).split('\n');
    expect(heading).toBe('rolls,rate,lower,upper,method,score,scoreLower,scoreUpper');
    expect([1, 5].map((at) => +row.split(',')[at])).toEqual([expect.closeTo(0.007, 9), expect.closeTo(7, 9)]);
  });

  it('without limit gets its interval from the threads', async () => {
    const [{ lower, upper }] = await json('sweep open.mjs --vary rolls=2 --max-states 0');
    expect(upper - lower).toBeCloseTo((2 * 1.96 * Math.sqrt(35 / 6)) / 100, 2);
  });

  it.each([
    ['finite.mjs --target 14', '14.0000'],
    ['finite.mjs --target-score 14', '14.0000'],
    ['finite.mjs --target 0.014', "1.40% of the score's range"],
    ['open.mjs --target 14', '14.0000'],
  ])('is the aim of tune %s', async (flags, aim) =>
    expect(await text(`tune ${flags} --vary rolls=1..8`)).toContain(
      `rolls=4 gives 14.0000 (exact), the nearest to ${aim}.`,
    ),
  );

  it('has an infinite bound in words, or null', async () => {
    expect(await text('odds open.mjs --max-states 3')).toMatch(/Expected score: at least \d/);
    expect((await json('solve open.mjs --max-states 3')).score.upper).toBeNull();
  });
});

describe('odds --of', () => {
  it('draws two dice, with their mean and quantiles', async () => {
    const shown = await text('odds open.mjs --of score');
    expect(shown).toMatch(/^2 +2\.7778% +#{7}\n.*^7 +16\.6667% +#{40}\n.*Mean: 7\.000000/ms);
    expect(shown).toMatch(/^score +2 +3 +5 +7 +9 +11 +12$/m);
  });

  it('shows what is missing, and leaves open the quantiles that it could move', async () => {
    const line = 'odds open.mjs --of score --max-states 4';
    expect(await text(line)).toMatch(/\(missing\) +50\.0000%.*lower bound/s);
    expect((await json(line)).quantiles.at(-1)).toMatchObject({ level: 0.99, upper: null });
  });

  it.each([
    ['score', /^0 to 4 +2\.0000%.*^5 to 9 +2\.5000%/ms],
    ['tenth', /^0\.5 to <1 +2\.5000%/m],
    ['pair', /^\(160 others\) +80\.0000%/m],
  ])('bins hundreds of values of %s, and lists them all in CSV', async (name, row) => {
    const line = `odds open.mjs --set rolls=1 --set sides=200 --of ${name}`;
    expect(await text(line)).toMatch(row);
    expect((await text(`${line} --csv`)).trim().split('\n')).toHaveLength(201);
  });

  it('cuts long tails', async () =>
    expect(await text('odds open.mjs --set rolls=20 --of score')).toMatch(/^under 4\d .*^\d+ or more /ms));

  it("keeps a user's text as text", async () => {
    expect(await text('odds open.mjs --of odd --svg odd.svg')).toContain(String.raw`=<b>\u000a\u001b  50.0000%`);
    expect(read('odd.svg')).toContain('=&#60;b&#62;');
    expect(await text('odds open.mjs --of odd --csv')).toContain(`\n"'=<b>`);
  });

  it('counts visits', async () => {
    const { values } = await json('odds open.mjs --set rolls=4 --visits --of rolled');
    expect(values).toEqual([0, 1, 2, 3].map((value) => ({ value, chance: expect.closeTo(0.25, 12) })));
  });

  it('leaves simulate the measures that are numbers', async () =>
    expect(Object.keys((await json('simulate open.mjs --games 5')).measures)).toEqual(['rolled', 'tenth']));
});

it('gives fractions, or says why not', async () => {
  expect(await text('odds coin.mjs --fractions')).toMatch(/=1\+1 +0\.50+ +1\/2\n.*exactly 1\/2/s);
  expect(await text('odds coin.mjs --fractions --csv')).toContain("numerator,denominator\n'=1+1,0.5,0.5,1,2\n");
  expect(await text('solve open.mjs --set rolls=3 --fractions')).toContain('exactly 21/2');
  expect(await text('solve open.mjs --max-states 3 --fractions')).toMatch(
    /no exact fraction, because .*not fully explored/,
  );
});

it.each([
  ['odds open.mjs --of tenht', /no measure "tenht".*tenth/],
  ['odds open.mjs --visits', /--visits needs --of.*rolled/],
  ['odds open.mjs --visits --of steps', /--visits needs --of/],
  ['odds open.mjs --of steps --fractions', /cannot be used with/],
  ['odds open.mjs --svg open.mjs', /never overwritten/],
  ['tune open.mjs --vary rolls=1..2 --target 50%', /no limit/],
  ['tune open.mjs --vary rolls=1..2', /--target/],
  ['tune coin.mjs --vary rolls=1..2 --target 50', /rate from 0 to 1/],
])('rollstep %s is refused', async (line, cause) =>
  expect(await inProcess(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(cause) }),
);
