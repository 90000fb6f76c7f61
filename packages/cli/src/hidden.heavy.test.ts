import { expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, write } = commandInFolder();

it("keeps bounds on Kuhn poker's value of -1/18 when solve is interrupted", async () => {
  write(
    'interrupted.ts',
    `import { isMainThread } from 'node:worker_threads';
    export { default } from './examples/kuhn-poker.ts';
    if (!isMainThread) process.kill(process.pid, 'SIGINT');`,
  );
  const { code, stdout } = await rollstep('solve interrupted.ts --tolerance 0 --json');
  const { score, converged, iterations } = JSON.parse(stdout);
  expect([code, converged]).toEqual([130, false]);
  expect(iterations).toBeLessThan(1e6);
  expect(score.lower).toBeLessThanOrEqual(-1 / 18);
  expect(score.upper).toBeGreaterThanOrEqual(-1 / 18);
});
