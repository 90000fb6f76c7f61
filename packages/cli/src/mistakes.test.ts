import { rmSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, write, pathOf, read } = commandInFolder();
const refusal = (message) => ({ code: 2, stdout: '', stderr: expect.stringContaining(message) });

beforeAll(async () => {
  await inProcess('play dragon --seed 1 --log run.jsonl --save save.json', 'a\n');
  write('strategy.json', '{"rollstep":"strategy","format":1}');
  write('weak.json', '{ "dragon": { "health": 5 } }');
  write('game.mjs', 'export default 1;');
});

describe('a file of the wrong kind', () => {
  it.each([
    ['play dragon --resume save.json', 'save.json is a save, not a log. Give it to --from'],
    ['replay save.json --game dragon', 'save.json is a save, not a log'],
    ['verify save.json --seed 1', 'save.json is a save, not a log'],
    ['odds dragon --config save.json', 'save.json is a save, not a file of settings'],
    ['odds dragon --policy save.json', 'save.json is a save, not a strategy'],
    ['odds dragon --from strategy.json', 'is a strategy, not a state or a save. Give it to --policy'],
    ['odds dungeon --map run.jsonl', 'run.jsonl is a log, not a map'],
    ['verify run.jsonl --rng run.jsonl', 'run.jsonl is a log, not an Rng'],
    ['merge run.jsonl', 'run.jsonl is a log, not the result of a simulation'],
    ['replay game.mjs', 'game.mjs is a game, not a log'],
    ['replay dragon', 'take it as --game dragon'],
  ])('is named for what it is: %s', async (line, message) => {
    expect(await inProcess(line)).toEqual(refusal(message));
  });
});

describe('a save with no game named', () => {
  it('opens under the built-in game that it names', async () => {
    expect(await inProcess('play --from save.json', 'a\n')).toEqual(
      await inProcess('play dragon --from save.json', 'a\n'),
    );
  });

  it('never loads a module that it names', async () => {
    write('other.json', read('save.json').replace('"game":"dragon"', '"game":"game.mjs"'));
    expect(await inProcess('play --from other.json')).toEqual(refusal('is a save of no built-in game'));
  });
});

describe('a flag that does nothing', () => {
  it.each([
    ['odds dragon --config weak.json --config weak.json', '--config is given 2 times, and only the last counts.'],
    ['odds dragon --policy attack --rollout careful', '--rollout does nothing, since no seat plays "search".'],
    ['play dragon --bot 0=attack --iterations 5', '--iterations does nothing'],
    ['play dragon --bot 0=attack --compact', '--compact does nothing without --log.'],
    ['odds dragon --policy attack --svg chart.png', 'chart.png will hold SVG'],
  ])('gets a warning: %s', async (line, message) => {
    expect(await inProcess(line)).toMatchObject({ code: 0, stderr: expect.stringContaining(`warning: ${message}`) });
  });

  it('is not one that collects its values, or one that a bot uses', async () => {
    const line = 'play dragon --seed 1 --set dragon.health=2 --set player.health=9 --bot 0=search --think 0.001';
    expect((await inProcess(line)).stderr).not.toMatch(/does nothing|only the last/);
  });
});

it.each([
  'play dragon --log -',
  'odds dragon --policy attack --svg -',
  'sweep dragon --policy attack --vary dragon.health=1 --svg -',
])('warns that "-" is the name of a file: %s', async (line) => {
  expect(await inProcess(line, 'a\n'.repeat(99))).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('a file named "-"'),
  });
  expect(read('-')).toMatch(/"log":"rollstep"|<svg/);
  rmSync(pathOf('-'));
});

it.each([
  ['tune dragon --vary dragon.health=1..9 --target won=50%', '--result won --target 50%'],
  ['fit dragon --vary dragon.health=1..9 --target 50%', 'won=50%'],
  ['fit dragon --vary dragon.health=1 --vary dragon.health=2 --target won=1', '--vary names the same path twice.'],
  ['sweep dragon --vary dragon.health=1 --vary dragon.health=2', '--vary names the same path twice.'],
  ['sweep dragon --vary dragon.health=1 --svg no/chart.svg', 'Cannot write no/chart.svg'],
])('says what to mend before any work: %s', async (line, message) => {
  expect(await inProcess(line)).toEqual(refusal(message));
});

it('lets check take --games, as every other command does', async () => {
  expect((await inProcess('check dragon --games 3')).stdout).toMatch(/in 3 games/);
});

it.each([
  ['a \n', 'spaces count in this game, so "a " was not played as "a"'],
  ['a\n\n', 'a blank line is a move in this game'],
  ['', 'keys.txt is empty'],
])('tells of typed input that may not be what was meant: %j', async (typed, message) => {
  write('keys.txt', typed);
  const replayed = await inProcess('replay keys.txt --game dragon --seed 1');
  expect(replayed).toMatchObject({ code: 0, stderr: expect.stringContaining(message) });
});

it('says nothing of spaces that a game ignores', async () => {
  expect(await inProcess('replay - --game duel --seed 1', 'a \n')).toMatchObject({ code: 0, stderr: '' });
});

it('says how to go on from a log of another version', async () => {
  write('old.jsonl', read('run.jsonl').replace('"version":1', '"version":2'));
  expect(await inProcess('play dragon --resume old.jsonl')).toMatchObject({
    stderr: expect.stringMatching(/replay old.jsonl --game OLD --save FILE.*play dragon --from FILE/),
  });
});
