import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cases } from '../../../test/cases.js';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, inProcess, startRollstep, write } = commandInFolder();
const golden = readFileSync(new URL('../../../test/golden/duel-full.jsonl', import.meta.url), 'utf8');
write('good.jsonl', golden);
write('changed.jsonl', golden.replace('"health":78', '"health":99'));
write('unfinished.jsonl', golden.split('\n').slice(0, 4).join('\n'));
write('junk.jsonl', 'hello\n');

describe('rollstep replay', () => {
  it('tells a game, up to a step', async () => {
    const { stdout, code } = await rollstep('replay - --to 1', golden);
    expect(stdout).toMatch(/^-: duel, 13 steps\nstep 1: strengthen\nYou chose strengthen.*not over after step 1\.\n$/s);
    expect(code).toBe(0);
    expect((await inProcess('replay good.jsonl')).stdout).toContain('Game over: you win!');
  });

  it('goes through every log, and exits with the worst code', async () => {
    const diverged = await inProcess('replay changed.jsonl good.jsonl --quiet');
    expect(diverged).toMatchObject({
      code: 1,
      stdout: '',
      stderr: 'error: changed.jsonl: step 2: state.player.health was 99, now 78\n',
    });
    const { code, stdout, stderr } = await inProcess('replay missing.jsonl junk.jsonl changed.jsonl good.jsonl --json');
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { ok: false, error: { code: 'invalid-log', line: 1 } },
      { ok: false, steps: 1, error: { code: 'diverged', step: 2 } },
      { ok: true, steps: 13, outcome: { result: 'won' } },
    ]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Cannot read missing.jsonl')]);
  });

  it.each(['replay -', 'replay - --game duel', 'verify - --seed 1'])(
    'says how to mend a reformatted log: %s',
    async (line) => {
      const lines = golden
        .trim()
        .split('\n')
        .map((text) => JSON.parse(text));
      const pretty = (value) => JSON.stringify(value, null, 2);
      for (const text of [lines.map(pretty).join('\n'), pretty(lines), JSON.stringify(lines)]) {
        write('pretty.json', text);
        const { code, stderr } = await inProcess(line.replace('-', 'pretty.json'));
        expect([code, stderr]).toEqual([2, expect.stringMatching(/one value on each line.*jq -c.* FILE\n$/)]);
      }
    },
  );

  it('never loads the code that a log names', async () => {
    write('trap.mjs', 'console.log("loaded")');
    const { stdout, stderr, code } = await rollstep('replay -', golden.replace('"game":"duel"', '"game":"./trap.mjs"'));
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(/"\.\/trap\.mjs".*--game/)]);
  });

  it('refuses another version of the rules, unless asked to try', async () => {
    const older = golden.replace('"version":1', '"version":0');
    expect(await inProcess('replay - --quiet', older)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--any-version'),
    });
    expect((await inProcess('replay - --quiet --any-version', older)).code).toBe(0);
  });

  it('replays a bare list of actions, and typed keys', async () => {
    const [{ seed, steps }] = cases('duel-traces');
    const listed = await inProcess(
      `replay - --game duel --seed ${seed} --algorithm python --json`,
      JSON.stringify(steps.map(({ action }) => action)),
    );
    expect(JSON.parse(listed.stdout).state).toEqual(steps.at(-1).state);
    expect((await inProcess('replay - --game dragon', cases('dragon-transcripts')[0].stdin)).stdout).toContain(
      'Dragon Health: 19\n\nThe Dragon Won!',
    );
  });

  it('ends quietly when its output is closed', async () => {
    const { child, done } = startRollstep('replay good.jsonl');
    child.stdout.destroy();
    expect(await done).toMatchObject({ code: 0, stderr: '' });
  });
});

it.each([
  ['good.jsonl --seed 3', 0, /verified\. duel, won after 13 steps/],
  ['good.jsonl --seed 4', 1, /another Rng/],
  ['good.jsonl --seed 3 --set opponent.health=500', 1, /config\.opponent\.health is 120/],
  ['good.jsonl --seed 3 --game dragon', 1, /"duel", not of "dragon"/],
  ['changed.jsonl --seed 3', 1, /step 2/],
  ['unfinished.jsonl --seed 3', 1, /not over/],
  ['junk.jsonl --seed 3', 2, /line 1/],
  ['good.jsonl --rng junk.jsonl', 2, /expected JSON/],
  ['good.jsonl', 2, /--seed or --rng/],
])('rollstep verify %s exits with %i', async (flags, code, said) => {
  expect(await inProcess(`verify ${flags}`)).toMatchObject({
    code,
    [code === 0 ? 'stdout' : 'stderr']: expect.stringMatching(said),
  });
});

it('applies the settings to a log whose header is padded past a glance', async () => {
  write('padded.jsonl', golden.replace('{', `{${' '.repeat(200_000)}`));
  expect((await inProcess('verify padded.jsonl --seed 3')).code).toBe(0);
  expect((await inProcess('verify padded.jsonl --seed 3 --set opponent.health=500')).code).toBe(1);
});
