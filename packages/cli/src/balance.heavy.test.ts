import { expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, read } = commandInFolder();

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
