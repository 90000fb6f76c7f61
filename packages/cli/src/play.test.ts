import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import { dungeon } from 'rollstep/dungeon';
import { replay, verify } from 'rollstep/replay';
import { describe, expect, it } from 'vitest';
import { cases } from '../../../test/cases.js';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, inProcess, onTerminal, startRollstep, read, write } = commandInFolder();
const attacks = 'a\n'.repeat(50);

describe('rollstep play', () => {
  it("plays the dragon adapter's game from the same seed", async () => {
    const { stdin, stdout } = cases('dragon-transcripts')[0];
    const [, seed, keys] = /^(.*?)\n(.*)$/s.exec(stdin);
    expect(await rollstep(`play dragon --seed ${seed} --algorithm python`, keys)).toMatchObject({
      stdout: stdout.replace(/.*\n/, ''),
      stderr: '',
      code: 0,
    });
  });

  it('gives a bot the dice that it had in the first release', async () => {
    const { stdout } = await inProcess('play dragon --seed 4 --bot 0=random');
    expect(stdout.match(/(?<=chooses: )\w+/g).join(' ')).toBe(
      'wait heal attack heal heal wait attack wait wait attack',
    );
  });

  it('writes a log that verifies, and never overwrites it', async () => {
    await inProcess('play dragon --seed 7 --log once.jsonl', attacks);
    const log = read('once.jsonl');
    expect(verify(dragon, log, { rng: createRng(7) }).ok).toBe(true);
    expect(await inProcess('play dragon --seed 8 --log once.jsonl', attacks)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('never overwritten'),
    });
    expect(read('once.jsonl')).toBe(log);
  });

  it('has logged a step by the time it shows it, even if it is then killed', async () => {
    const { child, until, done } = startRollstep('play dragon --seed 7 --log killed.jsonl');
    child.stdin.write('h\n');
    await until('stdout', /You restored/);
    child.kill('SIGKILL');
    await done;
    expect(replay(dragon, read('killed.jsonl'))).toMatchObject({ ok: true, match: { length: 1 } });
  });

  it.each(['', ' --compact'])('resumes a log whose last line was cut, as if it had never stopped:%s', async (form) => {
    await inProcess(`play dragon --seed 7 --log whole${form.length}.jsonl${form}`, attacks);
    const whole = read(`whole${form.length}.jsonl`);
    const twoSteps = whole.split('\n').slice(0, 3).join('\n');
    for (const [saved, said] of [
      [whole.slice(0, twoSteps.length + 20), /line 4: .*dropped.*after 2 steps/],
      [twoSteps, /after 2 steps/],
    ]) {
      write('cut.jsonl', saved);
      expect(await inProcess('play --resume cut.jsonl', attacks)).toMatchObject({
        code: 0,
        stderr: expect.stringMatching(said),
      });
      expect(read('cut.jsonl')).toBe(whole);
    }
  });

  it('leaves alone a log that it cannot go on from', async () => {
    await inProcess('play dragon --seed 7 --log short.jsonl', 'h\n');
    const log = read('short.jsonl');
    for (const [saved, code] of [
      [log.replace('"heal"}', '"wait"}'), 1],
      [log.slice(0, 50), 2],
      [Buffer.from(`\ufeff${log}`, 'utf16le'), 2],
    ]) {
      write('kept.jsonl', saved);
      expect((await inProcess('play --resume kept.jsonl', attacks)).code).toBe(code);
      expect(read('kept.jsonl')).toBe(saved.toString());
    }
    expect((await inProcess('play --resume kept.jsonl --log fresh.jsonl', attacks)).code).toBe(0);
    expect(read('fresh.jsonl').startsWith(log)).toBe(true);
  });

  it('stops the stale one of two writers of a log, and keeps all that the other wrote', async () => {
    const stale = startRollstep('play dragon --seed 7 --log shared.jsonl');
    await stale.until('stdout', /What do you/);
    await rollstep('play --resume shared.jsonl', 'h\nh\n');
    const log = read('shared.jsonl');
    stale.child.stdin.end('a\n');
    expect(await stale.done).toMatchObject({ code: 2, stderr: expect.stringMatching(/another process.*--resume/) });
    expect(read('shared.jsonl')).toBe(log);
    expect(replay(dragon, log)).toMatchObject({ ok: true, match: { length: 2 } });
  });

  it('applies a config, a map and settings together', async () => {
    write('config.json', Buffer.from('\ufeff{ "boss": null, "player": { "health": 7 } }', 'utf16le'));
    write('map.csv', '0;0;1\r\n');
    const flags =
      '--config config.json --map map.csv --set exit.row=0 --set exit.col=2 --set map.0.2=0 --set creature.percent=0';
    const { stdout, code } = await inProcess(`play dungeon --seed 1 ${flags}`, 'dwd\nd\n');
    expect(stdout).toMatch(/\|p {3}E \|.*wall.*You escaped the dungeon with 7 health/s);
    expect(code).toBe(0);
  });

  it.each([
    ['a comment', '\n// easy\n{\n"boss": null}', /line 2: .*token '\/'\.\n$/],
    ['NaN', '{"player":\r\n{"damage": 1,\r\n"health": NaN\r\n}}', /line 3: .*token 'N'\.\n$/],
    ['a trailing comma', '{\n"boss": null,\n}', /line 3: .*trailing commas/],
    ['no end', '{\n"boss":\n nul', /line 3: .*end of JSON/],
  ])('names the line of a config with %s', async (_, text, said) => {
    write('broken.json', text);
    expect(await inProcess('play dungeon --config broken.json')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(said),
    });
  });

  it('gives a hint with the odds of each action, and spends no step on it', async () => {
    const { stdout } = await inProcess(
      'play dragon --seed 1 --set player.health=1 --set dragon.health=1 --set player.maxHealth=1',
      '?\n',
    );
    // An attack hits 5 times in 6, and the dragon spares a miss 1 time in 3: (5/6) ÷ (1 − 1/18).
    expect(stdout).toMatch(/attack +88\.2353%/);
    expect(stdout).not.toContain('Health Banner');
  });

  it('lets no control sequence from a config or a log reach the terminal', async () => {
    write('names.json', JSON.stringify({ boss: { name: '\x1b]0;owned\x07\x9b2J' } }));
    const played = await inProcess('play dungeon --seed 1 --config names.json --log names.jsonl', 'd\ne\n');
    write('other.jsonl', read('names.jsonl').replace('"dungeon"', String.raw`"\u001b[2J"`));
    const outputs = [
      played.stdout,
      (await inProcess('replay names.jsonl')).stdout,
      (await inProcess('replay other.jsonl')).stderr,
      read('names.jsonl'),
    ];
    for (const output of outputs) {
      expect(output).toContain(String.raw`\u001b`);
      expect(output).not.toMatch(/[^\P{Cc}\n]/u);
    }
  });
});

describe('rollstep play on a terminal', () => {
  const quiet = 'play dungeon --seed 1 --set boss=null --set creature.percent=0';
  const framesOf = (stdout) => stdout.split('\x1b[?1049l')[0].split('\x1b[H').slice(1);

  it('takes single keys and arrows, and redraws in place within 80 by 24', async () => {
    const { stdout, code } = await onTerminal(`${quiet} --log keys.jsonl`, 'd\x1b[C\x1b[A\x1b[Be');
    const frames = framesOf(stdout).map((frame) => frame.replaceAll(/\p{Cc}\[[KJ]/gu, '').split('\n'));
    expect(frames.map((lines) => lines.findIndex((line) => /^\|[ #]*p /.test(line)))).toEqual([1, 1, 1, 1, 2]);
    expect(frames.map((lines) => /^\|[ #]*p /m.exec(lines.join('\n'))[0].length)).toEqual([3, 5, 7, 7, 7]);
    expect(frames.filter((lines) => lines.length > 24 || lines.some((line) => line.length > 80))).toEqual([]);
    expect(frames[0].join()).toContain('? for a hint');
    expect(replay(dungeon, read('keys.jsonl')).match).toHaveLength(3);
    expect(code).toBe(0);
  });

  it('gives the first screen back at Ctrl-C, with the last picture on it', async () => {
    const { stdout, stderr, code } = await onTerminal(quiet, 'd\x03d');
    expect(stdout.split('\x1b[?1049l')[1]).toMatch(/^\| {2}p /m);
    expect({ stderr, code }).toEqual({ stderr: '', code: 130 });
  });
});
