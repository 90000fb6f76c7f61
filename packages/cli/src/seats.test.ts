import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, onTerminal, read, write } = commandInFolder();

// Three seats each seal a bid, in each of two rounds. Only the bidder ever learns its sum.
const auction = (more = '') => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'auction', version: 1, seats: 3, state: z.any(), action: z.any(),
    setup: () => ({ bids: [[], [], []], quit: null }),
    actors: ({ bids }) => [0, 1, 2].filter((seat) => bids.every((other) => other.length >= bids[seat].length)),
    actions: (_state, _config, seat) => [1, 2].map((sum) => ({ type: 'bid', sum: 700 + 10 * seat + sum })),
    anytime: () => [{ type: 'resign' }],
    apply(state, { type, sum }, { seat, emit }) {
      if (type === 'resign') return void (state.quit = seat);
      state.bids[seat].push(sum);
      emit({ type: 'receipt', seat, sum });
    },
    outcome: ({ bids, quit }) =>
      quit !== null || bids.flat().length === 6 ? { result: quit === null ? 'sold' : 'quit ' + quit, scores: [0, 0, 0] } : null,
    hidden: {
      view: ({ bids }, seat) => ({ mine: bids[seat] ?? [] }),
      viewEvent: (event, seat) => (event.seat === seat ? event : null),
      viewAction: ({ type }) => ({ type }),
    },
    ${more}
  });
  export const policies = {
    recall: (_view, { actions, history }) => actions[history().length > 3 ? 1 : 0],
    blind: (_view, { seat }) => ({ type: 'bid', sum: seat }),
  };`;
write('auction.mjs', auction());

const stepsOf = (name) =>
  read(name)
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
const sumsIn = (text) => [...new Set(text.match(/\b7[012][12]\b/g))].sort((a, b) => a - b);
const screensOf = (stdout) => stdout.split('\x1b[H\x1b[2J\x1b[3J').slice(1);

describe('rollstep play, with several actors', () => {
  it("shows a person among bots no other seat's secret, and gives the bots their history", async () => {
    const { stdout, code } = await inProcess('play auction.mjs --bot 0=recall --bot 2=recall --log a.jsonl', '1\n2\n');
    expect([code, sumsIn(stdout)]).toEqual([0, ['711', '712']]);
    expect(stdout.match(/^Seat [02] chooses: bid$/gm)).toHaveLength(4);
    expect(stepsOf('a.jsonl').map(({ action }) => action.sum)).toEqual([701, 711, 721, 702, 712, 722]);
  });

  it('shows each person at one terminal only their own secrets', async () => {
    const { stdout, code } = await onTerminal('play auction.mjs', '\n1\n'.repeat(6));
    expect(screensOf(stdout).map(sumsIn)).toEqual([0, 1, 2, 0, 1, 2].map((seat) => [`7${seat}1`, `7${seat}2`]));
    expect(screensOf(stdout)[2]).toContain('Seat 0 chooses: bid\nSeat 1 chooses: bid\n');
    expect(code).toBe(0);
  });

  it('tells a person again what was wiped from the screen before they could read it', async () => {
    const { stdout } = await onTerminal('play auction.mjs --bot 1=recall', '\n1\n\n1\n\nq\n');
    expect(screensOf(stdout)[2]).toContain('receipt seat=0 sum=701\nSeat 1 chooses: bid\nSeat 2 chooses: bid\n');
  });

  it('passes the keyboard to a seat that has no choice, so that the others cannot tell', async () => {
    const forced = auction('').replace('[1, 2].map', '(seat === 1 ? [1] : [1, 2]).map');
    write('forced.mjs', `${forced} export const text = { automatic: () => true };`);
    const { stdout } = await onTerminal('play forced.mjs', '\n1\n\n\nq\n');
    expect(screensOf(stdout).map((screen) => /seat (\d), and press/.exec(screen)[1])).toEqual(['0', '1', '2']);
    expect(screensOf(stdout)[1]).not.toContain('Choose');
  });

  it('lets a person act first, or resign out of turn', async () => {
    const { stdout } = await inProcess('play auction.mjs --log b.jsonl', 'seat 7\nseat 2\n1\nseat 2\n1\n');
    expect(stdout).toMatch(/People play seats 0, 1, 2.*Seat 2, out of turn.*\n {2}1\. resign\n.*Game over: quit 2/s);
    expect(stepsOf('b.jsonl').map(({ seat }) => seat)).toEqual([2, 2]);
  });

  it('goes round the table where every seat may always act', async () => {
    write('race.mjs', auction('actors: () => [0, 1, 2],'));
    await inProcess('play race.mjs --bot 0=random --bot 2=random --log c.jsonl', '1\n1\n');
    expect(stepsOf('c.jsonl').map(({ seat }) => seat)).toEqual([0, 1, 2, 0, 1, 2]);
  });

  it('lists no actions for a bot that does not read them', async () => {
    const rules = auction('refuse() {}, actions() { throw new Error("listed"); },');
    write('lazy.mjs', `${rules} export const text = { automatic: () => true };`);
    expect(await inProcess('play lazy.mjs --seed 1 --bot 0=blind --bot 1=blind --bot 2=blind')).toMatchObject({
      code: 0,
      stderr: '',
    });
  });
});

describe('the other commands, with several actors', () => {
  it("simulates a log, and replays it whole or as one seat's own", async () => {
    write('run.jsonl', (await inProcess('simulate auction.mjs --log-of 3')).stdout);
    const replayed = async (flags) => (await inProcess(`replay run.jsonl --game auction.mjs ${flags}`)).stdout;
    expect(await replayed('--to 6')).toContain('step 3: seat 2: bid sum=72');
    const bidsOf = (own) => stepsOf('run.jsonl').flatMap(({ seat, action }) => (seat === own ? [action.sum] : []));
    expect(sumsIn(await replayed('--seat 1'))).toEqual(sumsIn(bidsOf(1).join()));
    expect(sumsIn(await replayed('--seat 2 --json'))).toEqual(sumsIn(bidsOf(2).join()));
    expect(await inProcess('replay run.jsonl --game auction.mjs --seat 3')).toMatchObject({ code: 2, stdout: '' });
  });

  it('names the seats of a counterexample', async () => {
    write('stays.mjs', auction('invariants: { "seat 2 stays": ({ quit }) => quit !== 2 },'));
    expect((await inProcess('prove stays.mjs')).stdout).toContain('step 1: seat 2: {"type":"resign"}');
  });
});
