import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, write } = commandInFolder();
const golden = (first) =>
  readFileSync(new URL(`../../../test/golden/dragon-simulation-${first}.json`, import.meta.url), 'utf8');

write('a.json', golden(0));
write('b.json', `\ufeff${JSON.stringify(JSON.parse(golden(300)), null, 2).replaceAll('\n', '\r\n')}`);
write('empty.json', '');
write('cut.json', golden(300).slice(0, 90));
write('config.json', '{ "dragon": { "health": 9 } }');
write('edited.json', JSON.stringify({ ...JSON.parse(golden(300)), games: 201 }));
write('other.json', JSON.stringify({ ...JSON.parse(golden(300)), run: '0123456789abcdef' }));

it('merges results saved by 0.1.0, and says why the means have no intervals', async () => {
  const { stdout, stderr } = await inProcess('merge b.json - --json', golden(0));
  const won = JSON.parse(golden(0)).results.won.count + JSON.parse(golden(300)).results.won.count;
  expect(JSON.parse(stdout)).toMatchObject({
    games: 500,
    results: { won: { count: won } },
    scoreIntervals: null,
    ranges: [[0, 500]],
  });
  expect(stderr).toMatch(/no intervals/);
});

it('warns of games that no part has', async () => {
  expect((await inProcess('merge b.json')).stderr).toMatch(/No part has games 0 to 299\./);
});

it.each([
  ['empty.json', 'empty.json is empty'],
  ['cut.json', 'cut.json: line'],
  ['config.json', 'config.json is not the result of a simulation'],
  ['edited.json', 'edited.json is damaged'],
  ['other.json', 'a.json and other.json are of different runs'],
  ['a.json', 'a.json and a.json overlap'],
])('refuses %s by name', async (file, message) => {
  expect(await inProcess(`merge a.json ${file}`)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
