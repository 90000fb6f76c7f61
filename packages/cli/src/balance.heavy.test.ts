import { expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, inProcess, read, write } = commandInFolder();

it('sensitivity prints CSV and draws a chart', async () => {
  const { stdout } = await rollstep(
    'sensitivity dragon --policy attack --set dragon.health=13 --path dragon.health --csv --svg a.svg',
  );
  expect(stdout).toMatch(/^path,value,effect.*\ndragon\.health,13,-0\.061\d+,.*,exact,13,14\n$/);
  expect(read('a.svg')).toContain('dragon.health: 13 to 14');
});

it('fit finds settings, or says that none reach the targets', async () => {
  const line = 'fit dragon --policy attack --vary dragon.health=12..15 --target';
  expect(JSON.parse((await rollstep(`${line} won=48% --json`)).stdout).settings).toEqual({ 'dragon.health': 14 });
  expect((await rollstep(`${line} won=99%`)).stdout).toContain(
    'No settings reach the targets. The nearest: dragon.health=12.',
  );
});

// Draw one card, and win if it is an "a".
write(
  'deck.mjs',
  `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'deck', version: 1, state: z.any(), action: z.any(),
    config: z.object({ deck: z.array(z.string()).default(['b', 'b', 'b']), tag: z.any().default(0) }),
    setup: () => ({ card: null }),
    actions: () => ['draw'],
    apply(state, _, { dice, config: { deck } }) { state.card = deck[dice.int(0, deck.length - 1)]; },
    outcome: ({ card }) => (card ? { result: card, scores: [Number(card === 'a')] } : null),
  });`,
);

it('--vary compares two decks', async () => {
  const vary = ['deck.mjs', '--vary', 'deck=["a"],["a","b"]'];
  expect((await inProcess(['sweep', ...vary, '--svg', 'decks.svg'])).stdout).toMatch(/^\["a","b"\] +50\.00%/m);
  expect(read('decks.svg')).toContain('>[&#34;a&#34;,&#34;b&#34;]<');
  expect((await inProcess(['sweep', ...vary, '--csv'])).stdout).toContain('\n"[""a"",""b""]",0.5,');
  expect((await inProcess(['fit', ...vary, '--target', 'a=50%'])).stdout).toContain('reached by deck=["a","b"].');
});

it.each([
  ['{"a":1,"b":[2,3]}, {"c":"]"}', [{ a: 1, b: [2, 3] }, { c: ']' }]],
  [String.raw`"a,b","1..2","\",",plain`, ['a,b', '1..2', '",', 'plain']],
  ['[a,b],5",6",', ['[a', 'b]', '5"', '6"', '']],
])('--vary splits %s only outside JSON', async (list, values) => {
  const { stdout } = await inProcess(['sweep', 'deck.mjs', '--vary', `tag=${list}`, '--json']);
  expect(JSON.parse(stdout).map(({ settings }) => settings.tag)).toEqual(values);
});

it('--vary shows 1 and "1" apart', async () => {
  expect((await inProcess(['sweep', 'deck.mjs', '--vary', 'tag=1,"1"'])).stdout).toMatch(/^1 .*\n"1" /m);
});

it('names --max-states when the first point is slow to come', async () => {
  write(
    'slow.mjs',
    `export { default } from './deck.mjs';
    export const policies = {
      slow() {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
        return 'draw';
      },
    };`,
  );
  const { stderr } = await rollstep('sweep slow.mjs --policy slow --vary tag=1');
  expect(stderr).toContain('--max-states 0 skips the attempt at an exact answer');
});
