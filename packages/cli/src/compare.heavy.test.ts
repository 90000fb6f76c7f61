import { createRng } from 'rollstep';
import { compare, randomPolicy } from 'rollstep/analysis';
import { dragon, policies } from 'rollstep/dragon';
import { describe, expect, it, onTestFinished } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, startRollstep, write } = commandInFolder();
const LINE = 'compare dragon --policy attack --policy random';

describe('rollstep compare', () => {
  it.each([1, 3])("gives the library's result to the last digit, on %i thread(s)", async (threads) => {
    const { stdout } = await rollstep(`${LINE} --games 1234 --seed 9 --json --threads ${threads}`);
    const expected = compare(dragon, { policies: [policies.attack, randomPolicy], games: 1234, rng: createRng(9) });
    expect(JSON.parse(stdout)).toEqual({ policies: ['attack', 'random'], ...expected });
  });

  it('tells of the games that were cut off, also beside CSV', async () => {
    const { stdout, stderr } = await rollstep(`${LINE} --games 10 --max-steps 1 --csv`);
    expect(stdout.split('\n')[1]).toMatch(/^attack,random,0,0,0,.*,10,20$/);
    expect(stderr).toContain('Cut off: 20 of 20 games');
  });

  it.each([
    ['--policy attack', 'Give --policy twice'],
    ['--policy attack --policy atack', 'There is no policy "atack"'],
  ])('refuses %s', async (flags, message) => {
    const { code, stderr } = await rollstep(`compare dragon ${flags}`);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it('prints the finished seeds on Ctrl-C, even in a game that never ends', async () => {
    write(
      'stall.mjs',
      `import { writeSync } from 'node:fs';
      let moves = 0;
      export default (view, { actions }) => {
        if (moves++ === 5) for (writeSync(2, 'stalled\\n'); ; );
        return actions[0];
      };`,
    );
    const { child, until, done } = startRollstep(
      'compare dragon --policy attack --policy stall.mjs --max-steps 1 --json',
    );
    onTestFinished(() => void child.kill('SIGKILL'));
    await until('stderr', /stalled/);
    child.kill('SIGINT');
    const { code, stdout } = await done;
    expect([code, JSON.parse(stdout).games]).toEqual([130, 5]);
  });
});

it('gives no verdict that rests on cut-off games, on any number of threads', async () => {
  const line = 'compare dragon --policy attack --policy careful --games 300 --max-steps 5';
  const expected = compare(dragon, {
    policies: [policies.attack, policies.careful],
    games: 300,
    rng: createRng(1),
    maxSteps: 5,
  });
  expect(JSON.parse((await rollstep(`${line} --threads 2 --json`)).stdout).difference).toEqual(expected.difference);
  expect((await rollstep(line)).stdout).toContain('do not show that either is better');
});
