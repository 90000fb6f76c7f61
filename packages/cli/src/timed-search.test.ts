import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess } = commandInFolder();
const simulate = (flags) => inProcess(`simulate duel --policy search --games 1 --max-steps 2 --json ${flags}`);

describe('--think', () => {
  it('says that the run is not repeatable, and keeps it apart from fixed runs and other times', async () => {
    const runs = [await simulate('--iterations 5'), await simulate('--think 0.001'), await simulate('--think 0.002')];
    // A run that takes over two seconds also prints its progress.
    expect(runs[0].stderr).toMatch(/^(1 of 1 game\n)?warning: Cut off: 1 of 1 game\..*\n$/);
    expect(runs[1].stderr).toContain('not repeatable');
    expect(new Set(runs.map(({ stdout }) => JSON.parse(stdout).run)).size).toBe(3);
  });

  it.each([
    ['--think 0', 'seconds above 0'],
    ['--think 2s', 'seconds above 0'],
    ['--think 1 --iterations 5', 'cannot be used with'],
  ])('refuses %s', async (flags, message) => {
    expect((await simulate(flags)).stderr).toContain(message);
  });
});
