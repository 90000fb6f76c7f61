import { expect, it } from 'vitest';
import { run } from './run.js';

const removal = `
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Int32Array.prototype)])
    for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with', 'findLast', 'findLastIndex']) delete prototype[name];
`;
const without = ['--import', `data:text/javascript,${encodeURIComponent(removal)}`];

it("core's tools give the same answers without toSorted and its kin", async () => {
  expect((await run('node', [...without, '-e', '[].toSorted()'])).stderr).toContain('not a function');
  const [whole, older] = await Promise.all(
    [[], without].map((flags) => run('node', [...flags, 'test/tools.sample.mjs'])),
  );
  expect(older).toMatchObject({ code: 0, stderr: '', stdout: whole.stdout });
  expect(JSON.parse(older.stdout)).toMatchObject({ evaluate: '0.1942', checkGame: [5, 5, 5], tune: { reached: true } });
});
