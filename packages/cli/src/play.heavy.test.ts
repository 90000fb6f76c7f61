import { existsSync, mkdirSync } from 'node:fs';
import { dragon } from 'rollstep/dragon';
import { replay } from 'rollstep/replay';
import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, onTerminal, startRollstep, pathOf, read } = commandInFolder();

describe('a game in TypeScript', () => {
  it("resumes a user's game once its module is named", async () => {
    await rollstep('play examples/pig.ts --seed 3 --log pig.jsonl', 'roll\n');
    expect((await rollstep('play --resume pig.jsonl')).stderr).toContain('rollstep play GAME --resume pig.jsonl');
    expect((await rollstep('play examples/pig.ts --resume pig.jsonl', 'q\n')).stderr).toContain('after 1 step');
  });

  it('offers a menu, and seats a bot', async () => {
    const { stdout, code } = await rollstep(
      'play examples/pig.ts --seed 3 --set goal=25 --bot 1=hold-at-20',
      `9\n${'roll\n'.repeat(99)}`,
    );
    expect(stdout).toMatch(/1\. roll.*not on the menu.*Seat 1 chooses: roll.*Game over/s);
    expect(code).toBe(0);
  });

  it("keeps a bot's hand from the player", async () => {
    const { stdout } = await rollstep(
      'play examples/liars-dice.ts --seed 1 --bot 0=search --iterations 50',
      '?\ncall\n',
    );
    expect(stdout).toMatch(
      /^Seat 1 is dealt.*Seat 0 bids.*Hint: what a short search would play.*Seat 1 calls.*Game over/s,
    );
    expect(stdout).not.toContain('Seat 0 is dealt');
  });

  it('wipes the screen before each seat sees its hand', async () => {
    const { stdout } = await onTerminal('play examples/liars-dice.ts --seed 1', '\n1 2\n\n');
    const screens = stdout.split('\x1b[2J').map((screen) => screen.match(/Seat \d is dealt/g));
    expect(screens).toEqual([null, ['Seat 0 is dealt'], ['Seat 1 is dealt']]);
  });

  it('is refused by solve if its tree is too large', async () => {
    expect(await rollstep('solve examples/liars-dice.ts')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/far more than \d+ histories.*smaller.*\n$/),
    });
  });
});

describe('a log', () => {
  const long = 'play dragon --seed 1 --set dragon.health=9999 --set player.health=9999';

  it('holds just the steps that were shown, when four processes write at once', async () => {
    await rollstep(`${long} --log race.jsonl`);
    const writers = Array.from({ length: 4 }, () => startRollstep('play --resume race.jsonl'));
    await Promise.all(writers.map(({ until }) => until('stdout', /What do you/)));
    for (const { child } of writers) child.stdin.end('a\n'.repeat(50));
    const ends = await Promise.all(writers.map(({ done }) => done));
    expect(ends.filter(({ code }) => code === 2)).toHaveLength(3);
    expect(replay(dragon, read('race.jsonl'))).toMatchObject({ ok: true, match: { length: 50 } });
  });

  it('is written though a killed process left its lock', async () => {
    mkdirSync(pathOf('left.jsonl.rollstep-lock'));
    await rollstep(`${long} --log left.jsonl`, 'a\n');
    expect(replay(dragon, read('left.jsonl'))).toMatchObject({ ok: true, match: { length: 1 } });
    expect(existsSync(pathOf('left.jsonl.rollstep-lock'))).toBe(false);
  });
});
