// Follows docs/start/install.md with the real Jest and the real pnpm.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { blocksOf } from '../markdown.js';
import { root } from '../run.js';
import { outside } from './outside.js';

const { sh, newApp } = outside();
const blocks = blocksOf(join(root, 'docs/start/install.md'));
const blockWith = (words) => blocks.find(({ body }) => body.includes(words)).body;
const SLOW = { timeout: 600_000 };

it('Jest in CommonJS passes with the recipe, and not without it', SLOW, async () => {
  const app = newApp('jest');
  await sh(`npm pack -w packages/core --pack-destination "${app}"`, root);
  await sh(`npm install ./rollstep-*.tgz fast-check && ${blockWith('jest@')}`, app);
  writeFileSync(join(app, 'dragon.test.js'), blockWith('// dragon.test.js'));
  await expect(sh('npx jest', app)).rejects.toThrow(/Unexpected token|Must use import|outside a module/);
  writeFileSync(join(app, 'jest.config.js'), blockWith('// jest.config.js'));
  expect(JSON.parse(await sh('npx jest --json', app))).toMatchObject({ numPassedTests: 3, success: true });
});

it.each([
  [10, 'onlyBuiltDependencies'],
  [12, 'allowBuilds'],
])('pnpm %i installs from git once %s allows it', SLOW, async (version, setting) => {
  const [tools, app] = [newApp(`tools ${version}`), newApp(`pnpm ${version}`)];
  await sh(`npm install pnpm@${version}`, tools);
  const withPnpm = (command) => sh(`set -e; PATH="${tools}/node_modules/.bin:$PATH"\n${command}`, app);

  await expect(withPnpm('pnpm add "git+file://$ROLLSTEP"')).rejects.toThrow('GIT_DEP_PREPARE_NOT_ALLOWED');
  await withPnpm(blockWith(setting));
  cpSync(join(root, 'examples/pig.ts'), join(app, 'pig.ts'));
  expect(await withPnpm('pnpm exec rollstep solve pig.ts --set goal=10')).toContain('0.709424323');
});
