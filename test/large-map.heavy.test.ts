import { expect, it } from 'vitest';
import { run } from './run.js';

// One corridor winds through the whole map, so every search is half a million cells deep.
const program = `
  import { createRng } from 'rollstep';
  import { dungeon, parseMap } from 'rollstep/dungeon';
  const wall = (row) => (row % 4 === 1 ? '1'.repeat(999) + '0' : '0' + '1'.repeat(999));
  const rows = Array.from({ length: 1000 }, (_, row) => (row % 2 ? wall(row) : '0'.repeat(1000)));
  const game = dungeon.configure({
    map: parseMap('1000 1000\\n' + rows.join('\\n')).map,
    exit: { row: 998, col: 0 },
    boss: { start: { row: 998, col: 500 } },
    creature: { percent: 0 },
  });
  let at = game.init(createRng(1));
  for (let moves = 0; moves < 100; moves++) at = game.step(at.state, { type: 'move', direction: 'right' }, at.rng);
  console.log(JSON.stringify(at.state));
  if (process.memoryUsage().arrayBuffers > 200e6) throw new Error('100 distance tables were kept');
`;

it('chases across a map of 1,000 by 1,000 in a 128 MB heap', async () => {
  const { stdout, stderr } = await run('node', ['--max-old-space-size=128', '--input-type=module', '-e', program]);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ player: { row: 0, col: 100 }, boss: { row: 998, col: 600 } });
});
