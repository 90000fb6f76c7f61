import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { cases } from '../test/cases.js';
import { root, run, scratchFolder, start } from '../test/run.js';

// Bundled once, since compiling and loading would take most of each run. test/install runs the npm scripts themselves.
const folder = scratchFolder();
await build({
  entryPoints: ['dragon', 'dungeon', 'duel'].map((game) => join(root, `examples/${game}.ts`)),
  outdir: folder,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  platform: 'node',
  format: 'esm',
});
copyFileSync(join(root, 'examples/map1.txt'), join(folder, 'map1.txt'));

const argsOf = (game, flags = []) => [join(folder, `${game}.mjs`), ...flags];
const play = (game, input, ...flags) => run('node', argsOf(game, flags), { input });
const STACK_TRACE = /\n\s+at /;

describe('the dragon adapter', () => {
  const transcripts = cases('dragon-transcripts');

  it.each(transcripts)('prints transcript %# byte for byte', async ({ stdin, stdout }) => {
    expect(await play('dragon', stdin)).toMatchObject({ stdout, stderr: '', code: 0 });
  });

  it('takes CRLF, a byte-order mark and spaces around the seed', async () => {
    const { stdin, stdout } = transcripts[0];
    expect((await play('dragon', `\ufeff  ${stdin.replace('\n', ' \n').replaceAll('\n', '\r\n')}`)).stdout).toBe(
      stdout,
    );
  });

  it('asks again for a seed that is not a whole number', async () => {
    const { stdin, stdout } = transcripts[0];
    const played = await play('dragon', `1.5\n\n${stdin}`);
    expect(played.stdout).toBe('Enter a seed number: \n'.repeat(2) + stdout);
    expect(played.stderr).toContain('whole number');
  });
});

describe('the dungeon adapter', () => {
  it('plays a line of moves, and fights without asking', async () => {
    const { stdout, code } = await play('dungeon', 'ddddddddssddssddddssssssddddssssssaassddd\n', '--seed', '3');
    expect(stdout).toMatch(/Your health: \d+\. Kobold's health: \d+/);
    expect(stdout).not.toContain('The BlightDragon attacks');
    expect(stdout).toMatch(/You escaped|You were defeated/);
    expect(code).toBe(0);
  });

  it('stops at a wall, plays nothing of a bad line, and quits on E', async () => {
    const { stdout, code } = await play('dungeon', 'WD\ndxd\nE\n', '--seed', '-1');
    expect(stdout).toContain('a wall is in the way');
    expect(stdout).toContain('invalid');
    expect(stdout).not.toContain('You move');
    expect(code).toBe(0);
  });

  it('reads a UTF-16 map and takes the three positions', async () => {
    const file = join(folder, 'wide.txt');
    writeFileSync(file, Buffer.from('\ufeff2 3\r\n0\t0\t0\r\n0\t1\t0\r\n', 'utf16le'));
    const { stdout } = await play(
      'dungeon',
      'e\n',
      file,
      '--start',
      '1,0',
      '--exit',
      '1,2',
      '--boss',
      '0,2',
      '--strategy',
      'random',
    );
    expect(stdout).toContain('+------+\n|    m |\n|p ##E |\n+------+\nHealth: 400\n');
  });

  it('chooses the places that a small map needs, keeps a given one, and says so', async () => {
    const file = join(folder, 'corner.csv');
    writeFileSync(file, '0.0,0.0,0.0\n1.0,1.0,0.0\n');
    const { stdout, stderr } = await play('dungeon', 'e\n', file, '--boss', '0,1');
    expect(stdout).toContain('|p m   |\n|####E |');
    expect(stderr).toBe('The default exit (row 18, column 19) is off the map, so it is at row 1, column 2.\n');
  });

  it.each([
    [['missing.txt'], 'missing.txt'],
    [['package.json'], 'line 1, column 1'],
    [['--seed', 'abc'], 'whole number'],
    [['--strategy', 'sneak'], 'boss.strategy'],
    [['--exit', '0,9'], 'in a wall'],
    [['--start', '3'], 'ROW,COL'],
    [['--colour'], '--colour'],
  ])('exits with 2 for %j', async (flags, cause) => {
    const { code, stderr } = await play('dungeon', '', ...flags);
    expect(code).toBe(2);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(STACK_TRACE);
  });

  it('has the built-in map as its default file', async () => {
    const { dungeon, parseMap } = await import('rollstep/dungeon');
    expect(parseMap(readFileSync(join(root, 'examples/map1.txt'), 'utf8')).map).toEqual(dungeon.config.map);
  });
});

describe('the duel adapter', () => {
  it('spends no round on a bad line, and fails a second heal', async () => {
    const { stdout, code } = await play('duel', `what\nH\nheal\n${'a\n'.repeat(200)}`, '--seed', '1');
    expect(stdout).toMatch(/^beginning round 1\n.*\n.*invalid.*\n.*\nYou chose heal/);
    expect(stdout).toContain('the ability failed');
    expect(stdout).toMatch(/Game over: (you win|the opponent wins)!\n.*remaining health: [\d.]+\n$/);
    expect(code).toBe(0);
  });

  it('prints the seed that it chose, which gives the same game again', async () => {
    const input = 'a\n'.repeat(200);
    const [, seed, game] = /^Seed: (\d+)\n(.*)$/s.exec((await play('duel', input)).stdout);
    expect((await play('duel', input, '--seed', seed)).stdout).toBe(game);
  });
});

describe.each(['dragon', 'dungeon', 'duel'])('the %s adapter ends without a stack trace', (game) => {
  it('when its input ends', async () => {
    expect(await play(game, '')).toMatchObject({ code: 1, stderr: 'The input ended before the game did.\n' });
  });

  it('on Ctrl-C', async () => {
    const { child, until, done } = start('node', argsOf(game));
    await until('stdout', /: ?\n/);
    child.kill('SIGINT');
    expect(await done).toMatchObject({ signal: 'SIGINT', stderr: '' });
  });

  it('when its output is closed', async () => {
    const { child, done } = start('node', argsOf(game));
    child.stdout.destroy();
    child.stdin.write('1\nh\nh\n');
    expect(await done).toMatchObject({ code: 0, stderr: '' });
  });
});
