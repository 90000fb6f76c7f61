import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, startRollstep, pathOf, read, write } = commandInFolder();

// Two seats take turns to add a die, or twice a die, to one total. Version 2 renames the total.
const climb = (version, total, more = '') => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'climb', version: ${version}, seats: 2, action: z.int(),
    config: z.object({ goal: z.int().default(60) }),
    state: z.strictObject({ ${total}: z.int(), turn: z.int() }),
    setup: () => ({ ${total}: 0, turn: 0 }),
    actor: ({ turn }) => turn % 2,
    actions: () => [1, 2],
    apply(state, times, { dice }) { state.${total} += times * dice.int(1, 6); state.turn++; },
    outcome: (state, { goal }) => (state.${total} < goal ? null : { result: 'top', scores: [state.turn % 2, 1 - (state.turn % 2)] }),
    invariants: { 'above ground': (state) => state.${total} >= 0 },
    ${more}
  });`;
write('one.mjs', climb(1, 'sum'));
write(
  'two.mjs',
  climb(
    2,
    'height',
    'migrate: { 1: ({ state, config }) => ({ config, state: { height: state.sum, turn: state.turn } }) },',
  ),
);
write('three.mjs', climb(3, 'height'));
write('state.json', '{ "sum": 30, "turn": 4 }');

const ones = (count = 60) => '1\n'.repeat(count);
const stepsOf = (name) => read(name).split('\n').slice(1, -1);
const actionsOf = (name) => stepsOf(name).map((line) => JSON.parse(line).action);
const refused = (said) => ({ code: 2, stderr: expect.stringMatching(said) });

describe('a save', () => {
  it("goes on as the unsaved game does, its bots' dice included, also when its log is resumed", async () => {
    const bot = '--bot 1=random';
    await inProcess(`play one.mjs --seed 5 --set goal=150 ${bot} --log whole.jsonl --save whole.json`, ones());
    await inProcess(`play one.mjs --seed 5 --set goal=150 ${bot} --save half.json`, `${ones(3)}q\n`);
    await inProcess(`play one.mjs --from half.json ${bot} --log rest.jsonl`, `${ones(2)}q\n`);
    await inProcess(`play one.mjs --resume rest.jsonl ${bot} --save rest.json`, ones());
    expect(actionsOf('rest.jsonl')).toEqual(actionsOf('whole.jsonl').slice(6));
    expect(read('rest.json')).toBe(read('whole.json'));
    expect(await inProcess('verify rest.jsonl --game one.mjs --from half.json')).toMatchObject({ code: 0 });
  });

  it('is made from a log, and opens under later rules', async () => {
    await inProcess('play one.mjs --seed 2 --set goal=40 --log old.jsonl', `${ones(3)}q\n`);
    await inProcess('replay old.jsonl --game one.mjs --to 2 --save old.json');
    const { sum } = JSON.parse(stepsOf('old.jsonl')[1]).state;
    expect((await inProcess('play two.mjs --from old.json', 'q\n')).stdout).toContain(`{"height":${sum},"turn":2}`);

    write('same.json', JSON.stringify({ height: sum, turn: 2 }));
    async function odds(flags) {
      const { stderr, ...rest } = await inProcess(`odds two.mjs --json ${flags}`);
      // Whether progress is told depends on the clock.
      return { ...rest, stderr: stderr.replaceAll(/^[\d,]+ states?\b.*\n/gm, '') };
    }
    expect(await odds('--from old.json')).toEqual({ ...(await odds('--from same.json --set goal=40')), code: 0 });
  });

  it('is refused by name where it does not fit', async () => {
    await inProcess('play two.mjs --save v2.json --log v2.jsonl', 'q\n');
    write('cut.json', read('v2.json').slice(0, 40));
    write('unmarked.json', read('v2.json').replace('rollstep', 'ROLLSTEP'));
    for (const [line, said] of [
      ['dragon --from v2.json', /v2\.json: .*climb/],
      ['one.mjs --from v2.json', /v2\.json: .*version 2/],
      ['three.mjs --from v2.json', /v2\.json: .*migrat/],
      ['two.mjs --from cut.json', /cut\.json: line 1/],
      ['two.mjs --from unmarked.json', /Expected a save/],
      ['two.mjs --from v2.jsonl', /is a log/],
      ['two.mjs --from v2.json --seed 1', /Leave out --seed/],
      ['two.mjs --from v2.json --save v2.json', /never overwritten/],
      ['two.mjs --save nowhere/v2.json', /no such file or folder/],
    ])
      expect(await inProcess(`play ${line}`, 'q\n')).toMatchObject({ ...refused(said), stdout: '' });
  });

  it('is written at Ctrl-C', async () => {
    const { child, until, done } = startRollstep('play dragon --seed 7 --save stopped.json');
    child.stdin.write('h\n');
    await until('stdout', /You restored/);
    child.kill('SIGINT');
    expect((await done).code).toBe(130);
    await inProcess('play dragon --seed 7 --save quit.json', 'h\n');
    expect(read('stopped.json')).toBe(read('quit.json'));
  });

  it('is kept beside a file that took its name during play', async () => {
    const { child, until, done } = startRollstep('play one.mjs --save taken.json');
    await until('stdout', /Choose/);
    write('taken.json', 'mine');
    child.stdin.end('q\n');
    const { code, stderr } = await done;
    const kept = readdirSync(pathOf('.')).find((name) => name.startsWith('taken.json.'));
    expect([code, read('taken.json'), stderr]).toEqual([2, 'mine', expect.stringContaining(`The save is in ${kept}.`)]);
    expect(await inProcess(`play one.mjs --from ${kept}`, 'q\n')).toMatchObject({ code: 0 });
  });
});

describe('a game that starts from a state', () => {
  it('has a log of format 2, which replays, and verifies only against that state', async () => {
    await inProcess('play one.mjs --from state.json --seed 3 --log from.jsonl', ones());
    write('other.json', '{ "sum": 29, "turn": 4 }');
    expect(JSON.parse(read('from.jsonl').split('\n')[0]).format).toBe(2);
    expect((await inProcess('replay from.jsonl --game one.mjs')).code).toBe(0);
    const verdict = async (flags) => (await inProcess(`verify from.jsonl --game one.mjs --seed ${flags}`)).code;
    const verdicts = [];
    for (const flags of ['3 --from state.json', '3', '3 --from other.json', '4 --from state.json'])
      verdicts.push(await verdict(flags));
    expect(verdicts).toEqual([0, 1, 1, 1]);
    expect((await inProcess('verify from.jsonl --game one.mjs --seed 3')).stderr).toContain('with --from');
  });

  it('is refused if the state breaks an invariant, and leaves no file', async () => {
    write('under.json', '{ "sum": -1, "turn": 0 }');
    expect(await inProcess('play one.mjs --from under.json --log u.jsonl --save u.json')).toMatchObject(
      refused(/under\.json: .*above ground/),
    );
    expect(['u.jsonl', 'u.json'].map(pathOf).some(existsSync)).toBe(false);
  });
});
