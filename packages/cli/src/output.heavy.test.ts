import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inShell, startRollstep, pathOf, write } = commandInFolder();
const golden = readFileSync(new URL('../../../test/golden/duel-full.jsonl', import.meta.url), 'utf8');
write('good.jsonl', golden);
write('changed.jsonl', golden.replace('"health":78', '"health":99'));

it.each([
  ['verify --seed 3 good.jsonl good.jsonl changed.jsonl', 1, /^error: changed.jsonl: step 2.*\n$/],
  ['simulate duel --log-of 3', 2, /cut short/],
  ['replay good.jsonl --json', 2, /cut short/],
  ['play dragon --seed 1 --bot 0=random', 2, /cut short/],
])('rollstep %s exits with %i when its reader has gone', async (line, code, said) => {
  const { child, done } = startRollstep(line);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code, stderr: expect.stringMatching(said) });
});

describe.runIf(process.platform === 'linux')('on a disk with no room', () => {
  it.each([
    ['rollstep verify --seed 3 good.jsonl changed.jsonl >/dev/full', 1],
    ['rollstep verify --seed 3 good.jsonl >/dev/full', 2],
    // The first kilobyte fits, so the write is short and does not fail.
    ['ulimit -f 1; rollstep simulate duel --log-of 3 >cut.jsonl', 2],
  ])('%s exits with %i', async (script, code) => {
    expect(await inShell(script)).toMatchObject({ code, stderr: expect.stringContaining('Cannot write to stdout') });
  });

  it('leaves no half of a chart', async () => {
    const { code, stderr } = await inShell('ulimit -f 1; rollstep sweep dragon --vary dragon.health=1 --svg cut.svg');
    expect([code, stderr]).toEqual([2, expect.stringContaining('Cannot write cut.svg')]);
    expect(existsSync(pathOf('cut.svg'))).toBe(false);
  });
});
