import { expect, it } from 'vitest';
import { COIN, commandInFolder } from '../../../test/rollstep.js';

const { inProcess, inShell, read, write } = commandInFolder();
const output = async (line) => (await inProcess(line)).stdout;

write('coin.mjs', COIN.replace('measures = {', "measures = { side: ({ heads }) => (heads ? '__proto__' : '=<b>'),"));
write('bot.mjs', "export default () => 'toss';");
write('bot.cjs', "module.exports = function () { return 'toss'; };");

it('--group-by gives the same on any threads, and keeps names as text', async () => {
  const line = 'simulate coin.mjs --group-by side --games 300';
  const json = await output(`${line} --json --svg sides.svg`);
  expect(await output(`${line} --json --threads 2`)).toBe(json);
  const means = Object.entries(JSON.parse(json).groups).map(([name, { meanScores }]) => [name, ...meanScores]);
  expect(means).toEqual([
    ['=<b>', 0],
    ['__proto__', 1],
  ]);
  expect(read('sides.svg')).toContain('=&#60;b&#62;');

  write('sides.json', json);
  expect(await output('merge sides.json')).toMatch(/^__proto__ +\d+ +1\.0000 +0\.9\d+ to 1\.0000 +-*o$/m);
  expect(await output('merge sides.json --csv')).toMatch(/^group,games,result,.*,score0Upper$.*^'=<b>,/ms);
});

it('--group-by lists the measures when it is given another name', async () => {
  expect(await inProcess('simulate coin.mjs --group-by toString')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('one of side, heads'),
  });
});

it('parts of a named run merge though their code differs, but not if their flags do', async () => {
  await inShell(`part() { rollstep simulate coin.mjs --name trial --games 50 --json "$@"; }
    part --policy bot.mjs > 0.json
    part --policy bot.cjs --first 50 > 1.json
    part --policy random --first 50 > random.json`);
  const whole = JSON.parse(await output('simulate coin.mjs --policy bot.mjs --games 100 --json'));
  expect(JSON.parse(await output('merge 0.json 1.json --json')).results).toEqual(whole.results);
  expect((await inProcess('merge 0.json random.json')).stderr).toContain('--policy ("bot" and "random")');
});

const grouped = (file, heads, tails) =>
  write(file, COIN.replace('measures = {', `measures = { side: ({ heads }) => (heads ? ${heads} : ${tails}),`));

it.each(['1', 'true', 'null', '[1]'])('--group-by tells %s from the same as text', async (value) => {
  grouped(`mixed${value}.mjs`.replace(/[[\]]/g, '_'), value, `'${value}'`);
  const line = `simulate mixed${value}.mjs --group-by side --games 50`.replace(/[[\]]/g, '_');
  const { groups } = JSON.parse(await output(`${line} --json`));
  expect([groups[value].meanScores, groups[`"${value}"`].meanScores]).toEqual([[1], [0]]);
  expect(await output(line)).toContain(`\n"${value}" `);
  expect(await output(`${line} --csv`)).toContain(`\n"""${value}""",`);
});

it('--group-by quotes no text that needs no telling apart', async () => {
  grouped('digits.mjs', "'1'", "'true'");
  const { groups } = JSON.parse(await output('simulate digits.mjs --group-by side --games 50 --json'));
  expect(Object.keys(groups)).toEqual(['1', 'true']);
});

it('a boolean measure has a mean, unless it names the groups', async () => {
  grouped('flag.mjs', 'true', 'false');
  expect(await output('simulate flag.mjs --games 50')).toMatch(/Mean side: 0\.\d+, from 0 to 1 \(95%/);
  expect(await output('simulate flag.mjs --games 50 --group-by side')).not.toContain('Mean side');
});

it('--group-by takes a measure that gives text only once in a long while', async () => {
  const counter = "let calls = 0; export const measures = { flag: () => true, side: () => (++calls % 301 ? 1 : '1'),";
  write('seldom.mjs', COIN.replace('export const measures = {', counter));
  const { groups, measures } = JSON.parse(await output('simulate seldom.mjs --group-by side --games 2000 --json'));
  expect(Object.keys(groups)).toEqual(['1', '"1"']);
  expect(measures.flag.mean).toBe(1);
});
