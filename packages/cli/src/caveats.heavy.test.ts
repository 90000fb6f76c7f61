// What the analysis commands say about the limits of their answers.
import { expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, write } = commandInFolder();

// Toss a coin until it shows heads.
const tosses = (scoreRange, score) => `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'tosses', version: 1, state: z.any(), action: z.any(), scoreRange: ${scoreRange},
    config: z.object({ prize: z.int().default(4) }),
    setup: () => ({ tosses: 0, heads: false }),
    actions: () => ['toss'],
    apply(state, _, { dice }) { state.tosses++; state.heads = dice.chance(1, 2); },
    outcome: ({ tosses, heads }, { prize }) => (heads ? { result: 'heads', scores: [${score}] } : null),
  });
  export const measures = { tosses: ({ tosses }) => tosses };`;
write('moving.mjs', tosses('({ prize }) => [0, prize]', 'prize'));
write('fixed.mjs', tosses('[0, 10]', 'prize'));
write('open.mjs', tosses('[-Infinity, 0]', '-tosses'));
write('over.json', '{ "tosses": 1, "heads": true }');

it.each([
  ['moving.mjs --target 50%', true],
  ['moving.mjs --target-score 3', false],
  ['moving.mjs --target 50% --result heads', false],
  ['fixed.mjs --target 50%', false],
])('tune warns only of a share of a range that moves: %s', async (flags, warns) => {
  const { stdout, stderr } = await inProcess(`tune ${flags} --vary prize=2..3`);
  expect(stdout).toContain('prize=');
  expect(stderr.includes('This setting moves scoreRange')).toBe(warns);
});

it('tune rules out no value past its last step', async () => {
  const { stdout } = await inProcess('tune fixed.mjs --vary prize=0..9:4 --target-score 9');
  expect(stdout).toContain('No value from 0 to 8 reaches 9.0000.');
});

it.each([
  ['score=2', 'the simulated figures may be far out'],
  ['steps=2', 'the mean length is not known'],
])('fit says what cut-off games do to the target %s', async (target, words) => {
  const line = `fit fixed.mjs --vary prize=4,5 --target ${target} --max-states 0 --max-steps 1 --games 100`;
  expect((await inProcess(line)).stdout).toContain(`games, so ${words}.`);
});

it('odds names an infinite range that keeps the bounds apart', async () => {
  expect((await inProcess('odds open.mjs --max-states 5')).stdout).toContain('An infinite end of scoreRange');
  expect((await inProcess('odds fixed.mjs --max-states 5')).stdout).not.toContain('An infinite end of scoreRange');
});

it('odds --visits does not take a finished game for an endless one', async () => {
  const { stdout } = await inProcess('odds fixed.mjs --from over.json --visits --of tosses');
  expect(stdout).toContain('the game is over before any seat acts');
});

it('prove says what it counted', async () => {
  expect((await inProcess('prove fixed.mjs --from over.json')).stdout).toContain(
    '(0 states in play, and every ending).',
  );
});

it.each([
  'simulate dragon --games 5 --max-steps 20',
  'compare dragon --policy attack --games 5 --max-steps 20',
  'odds dragon --max-states 50',
  'sweep dragon --vary dragon.health=20 --max-states 0 --games 5 --max-steps 20',
])('"best" keeps to its budget, and warns that it ran out: %s', async (line) => {
  const { stderr } = await inProcess(`${line} --policy best --best-states 5`);
  expect(stderr).toContain('could not be solved in full');
});
