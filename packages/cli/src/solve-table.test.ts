import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, read, write } = commandInFolder();

// One guess. At x = 0 "low" wins, at 1 the coin decides, at 2 both win, and at 3 "high" does. "pass" never wins.
write(
  'guess.mjs',
  `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'guess', version: 1, state: z.any(), action: z.any(), seats: 2,
    config: z.object({ seat: z.int().default(0), most: z.int().default(3) }),
    setup: ({ dice, config }) => ({ x: dice.int(0, config.most), y: '<b>\\n', coin: dice.int(0, 1), seat: config.seat, won: null }),
    actor: ({ seat }) => seat,
    actions: () => ['low', 'high', 'pass'],
    apply(state, action) {
      const { x, coin } = state;
      state.won = action !== 'pass' && (x === 2 || action === (x === 0 || (x === 1 && coin) ? 'low' : 'high'));
    },
    outcome: ({ won, seat }) => won === null ? null : { result: 'over', scores: [0, 1].map((one) => Number(won === (one === seat))) },
  });
  export const measures = { half: ({ x }) => x >> 1 };`,
);
const run = (flags) => inProcess(`solve ./guess.mjs ${flags}`);
const tableOf = async (flags) => JSON.parse((await run(`${flags} --json`)).stdout).table;
const columnOf = ({ cells, actions }) => cells.map(([cell]) => actions[cell]?.name ?? cell);

describe('solve --table', () => {
  it.each([0, 1])('names what is best for seat %i, or says why nothing is', async (seat) => {
    const table = await tableOf(`--table x,y --set seat=${seat}`);
    expect(columnOf(table)).toEqual(['low', 'depends', 'unclear', 'high']);
    expect(table.neverBest).toEqual([{ action: 'pass', name: 'pass' }]);
  });

  it('takes a measure, and keeps to the states of --where', async () => {
    expect(columnOf(await tableOf('--table half,y --where coin=1'))).toEqual(['low', 'high']);
  });

  it('does not advise waiting where the other actions only lead to unexplored states', async () => {
    const { table } = JSON.parse((await inProcess('solve dragon --table player.health,dragon.health --json')).stdout);
    expect(table.actions.map(({ name }) => name)).toEqual(['heal']);
  });

  it('joins neighbours where there are too many', async () => {
    const { labels } = (await tableOf('--table x,y --set most=299')).rows;
    expect([labels.length, labels[0], labels[99]]).toEqual([100, '0..2', '297..299']);
  });

  it('draws a grid and a map in which text stays text', async () => {
    expect((await run('--table x,y --svg map.svg')).stdout).toMatch(/<b>\n0 +L\n1 +\*\n2 +\?\n3 +H\n/);
    expect(read('map.svg')).toContain('&#60;b&#62;');
  });

  it.each([
    ['--table x,nope', 'found no "nope"'],
    ['--table x', 'two different paths'],
    ['--svg other.svg', 'goes with --table'],
    ['--table x,y --where coin=7', 'no explored state'],
  ])('refuses %s', async (flags, message) => {
    expect((await run(flags)).stderr).toContain(message);
  });
});
