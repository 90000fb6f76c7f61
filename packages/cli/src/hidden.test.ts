import { beforeAll, describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, read, write } = commandInFolder();
const json = async (line) => JSON.parse((await inProcess(`${line} --json`)).stdout);

// Seat 0 hides a coin, and seat 1 guesses. A wrong guess pays seat 0 the stake for heads, and 1 for tails.
// By hand, with a stake of 3: it hides heads 1 time in 4, seat 1 guesses heads 3 times in 4, and the value is 3/4.
const pennies = (id) => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: '${id}', version: 1, seats: 2, scoreRange: [-9, 9], state: z.any(), action: z.enum(['heads', 'tails']),
    config: z.object({ stake: z.int().default(3) }),
    setup: () => ({ said: [] }),
    actor: ({ said }) => said.length % 2,
    actions: () => ['heads', 'tails'],
    apply: ({ said }, action) => void said.push(action),
    outcome({ said: [coin, guess] }, { stake }) {
      const won = coin === guess ? 0 : coin === 'heads' ? stake : 1;
      return guess ? { result: coin === guess ? 'found' : 'missed', scores: [won, 0 - won] } : null;
    },
    hidden: { view: ({ said }) => said.length, viewEvent: () => null },
  });
  export const text = { scene: (step) => (step ? 'Guess.' : 'Hide it.') };
  export const policies = { heads: () => 'heads', tails: () => 'tails' };`;
write('pennies.mjs', pennies('pennies'));
write('other.mjs', pennies('other'));

let solved;
beforeAll(async () => {
  solved = await json('solve pennies.mjs --out p.json');
  write('cut.json', read('p.json').slice(0, 99));
  write('edited.json', read('p.json').replace('"heads"', '"tails"'));
  write('list.json', '[]');
});

describe('a game with hidden information', () => {
  it('is solved to within 0.001', () => {
    expect(solved).toMatchObject({ converged: true, infoSets: 2 });
    expect(solved.score.lower).toBeLessThanOrEqual(0.75);
    expect(solved.score.upper).toBeGreaterThanOrEqual(0.75);
    expect(solved.score.upper - solved.score.lower).toBeLessThanOrEqual(0.001);
  });

  it("has its openings shown in the game's words", async () => {
    const { stdout } = await inProcess('solve pennies.mjs --tolerance 1e-5');
    expect(stdout).toContain('Hide it.  tails (75.0%), heads (25.0%)');
    expect(stdout).toContain('Guess.  heads (75.0%), tails (25.0%)');
  });

  it.each(['heads', 'tails'])('gives the same hint when the secret is %s', async (secret) => {
    const { stdout, code } = await inProcess(`play pennies.mjs --seed 1 --bot 0=${secret}`, '?\n1\n');
    expect(stdout).toMatch(/Hint.*\nheads +75\.\d%|Hint.*\nheads +74\.9%/);
    expect(code).toBe(0);
  });

  it('gives no hint where the history is lost', async () => {
    write('state.json', '{"said":["heads"]}');
    expect((await inProcess('play pennies.mjs --seed 1 --from state.json --bot 0=heads', '?\n1\n')).stdout).toMatch(
      /no hint.*history/,
    );
  });

  it("shows each seat's best response beside what its policy gets", async () => {
    const rows = (await json('odds pennies.mjs --exploit')).seats.map((row) => [
      row.score.lower,
      row.bestResponse.lower,
      row.gain.upper,
    ]);
    expect(rows).toEqual(
      [
        [1, 1.5, 0.5],
        [-1, -0.5, 0.5],
      ].map((row) => row.map((value) => expect.closeTo(value, 8))),
    );
  });

  it.each(['best', 'p.json'])('cannot be exploited when %s plays', async (policy) => {
    const { seats } = await json(`odds pennies.mjs --exploit --policy ${policy}`);
    expect(seats[0].gain.upper + seats[1].gain.upper).toBeLessThanOrEqual(0.001);
  });

  it('gives each strategy a run of its own, on any number of threads', async () => {
    await inProcess('solve pennies.mjs --tolerance 0.5 --out rough');
    const play = (flags) => json(`simulate pennies.mjs --games 50 --policy ${flags}`);
    const once = await play('p.json');
    expect(await play('p.json --threads 2')).toEqual(once);
    expect((await play('rough')).run).not.toEqual(once.run);
  });

  it.each([
    ['solve pennies.mjs --out p.json', /exists already/],
    ['solve pennies.mjs --out none/p.json', /no such file or folder/],
    ['solve pennies.mjs --out p.js', /read as a module/],
    ['solve pennies.mjs --from list.json', /Leave out --from/],
    ['odds pennies.mjs --policy cut.json', /cut.json: line 1/],
    ['odds pennies.mjs --policy list.json', /list.json is not a strategy/],
    ['play pennies.mjs --bot 1=edited.json', /edited.json: .*damaged/],
    ['odds other.mjs --policy p.json', /p.json: .*for the game "pennies"/],
    ['simulate pennies.mjs --set stake=2 --policy p.json', /p.json: .*config.stake is 3/],
  ])('refuses %s', async (line, message) => {
    expect(await inProcess(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

it.each([
  ['play pennies.mjs --from hidden.json --bot 1=p.json', '--resume LOG'],
  ['play pennies.mjs --from hidden.json --bot 1=best', '--resume LOG'],
  ['sweep pennies.mjs --policy p.json --vary stake=3..4', 'Use --policy best'],
])('refuses at once what a strategy cannot do: %s', async (line, mend) => {
  write('hidden.json', '{"said":["heads"]}');
  expect(await inProcess(line)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(mend) });
});

it('warns of a choice that is made at once and shown', async () => {
  const source = pennies('shown')
    .replace('actor: ({ said }) => said.length % 2', 'actors: ({ said }) => [0, 1].slice(said.length)')
    .replace('view: ({ said }) => said.length', 'view: ({ said }) => said');
  write('shown.mjs', source);
  const { warnings } = await json('solve shown.mjs');
  expect(warnings).toHaveLength(1);
  expect((await inProcess('solve shown.mjs')).stdout).toContain(`Warning: ${warnings[0]}`);
  expect((await inProcess('play shown.mjs --bot 1=best', 'q\n')).stderr).toContain(`warning: ${warnings[0]}`);
});
