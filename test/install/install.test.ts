// Installs the working tree outside the checkout, in each way that a user can, and follows the README.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { blocksOf } from '../markdown.js';
import { root, start } from '../run.js';
import { outside } from './outside.js';

const { clone, env, sh, newApp } = outside();
const blocks = blocksOf(join(root, 'README.md'));
const commands = blocks.filter(({ language }) => language === 'sh').flatMap(({ body }) => body.trim().split('\n'));
const isInstall = (command) => command.startsWith('npm install');
const isTest = (command) => command.endsWith('npm test');
const isServer = (command) => /^(npm run web|npx rollstep (dev|serve))/.test(command);

describe("the README's commands, in a fresh clone", () => {
  it('include the test command, which CI runs as it is written', () => {
    expect(readFileSync(join(root, '.ci/run'), 'utf8')).toContain(`\n${commands.find(isTest)} || exit\n`);
  });

  const inputs = { 'npm start': `1\n${'a\n'.repeat(99)}`, 'run duel': 'a\n'.repeat(999), dungeon: 'dd\ne\n' };
  it.each(commands.filter((command) => !isInstall(command) && !isServer(command) && !isTest(command)))(
    '%s',
    { timeout: 1_200_000 },
    async (command) => {
      const input = Object.entries(inputs).find(([part]) => command.includes(part))?.[1];
      expect(await sh(command, clone, input)).not.toBe('');
    },
  );

  it.each(commands.filter(isServer))('%s', async (command) => {
    const { until, stopGroup } = start('bash', ['-c', command], { cwd: clone, env, detached: true });
    try {
      const [address] = /http:\S+/.exec(await until('stdout', /http:\S+\s/));
      expect(await (await fetch(address)).text()).toMatch(
        command.includes('hearts') ? /<title>.*hearts/i : 'rollstep playground',
      );
    } finally {
      stopGroup();
    }
  });
});

it('the packages pass publint and attw', async () => {
  for (const name of ['core', 'cli', 'host'])
    expect(await sh(`npx publint --strict packages/${name}`, root)).toContain('All good');
  expect(await sh('npx attw --pack packages/core --profile esm-only', root)).toContain('rollstep/analysis');
  expect(await sh('npx attw --pack packages/host --profile esm-only', root)).toContain('rollstep-host/client');
});

const installers = {
  'the git URL': (app) => sh(commands.find(isInstall), app),
  async 'the packed packages'(app) {
    await sh(`npm pack -w packages/core -w packages/cli -w packages/host --pack-destination "${app}"`, root);
    await sh('npm install ./rollstep-[0-9]*.tgz', app);
    // Core alone plays a game, without its optional peer.
    await sh(`node -e "import('rollstep/analysis')" && test ! -e node_modules/fast-check`, app);
    await sh('npm install ./rollstep-cli-*.tgz zod', app);
    // Without the host's package, only `serve` is refused.
    expect(await sh('test ! -e node_modules/rollstep-host && npx --no -- rollstep --help', app)).toContain('serve');
    expect(await sh('npx --no rollstep odds dragon --policy attack', app)).toContain('0.194232270');
    await expect(sh('npx --no rollstep serve duel --port 0', app)).rejects.toThrow(
      /exited with 2\s+error: serve needs the package rollstep-host/,
    );
    await sh('npm install ./rollstep-host-*.tgz', app);
  },
};

describe.each(Object.keys(installers))('installed from %s', (way) => {
  const app = newApp(way);
  beforeAll(async () => {
    await installers[way](app);
  });

  it("runs the README's sample, which prints what its comments say", async () => {
    const samples = blocks.filter(({ language }) => language !== 'sh');
    expect(samples).toHaveLength(1);
    writeFileSync(join(app, 'sample.mjs'), samples[0].body);
    expect((await sh('node sample.mjs', app)).trim().split('\n')).toEqual(samples[0].body.match(/(?<=; \/\/ ).*/g));
  });

  it("has a command that plays, replays, checks, solves and simulates a user's TypeScript game", async () => {
    cpSync(join(root, 'examples/pig.ts'), join(app, 'pig.ts'));
    const rollstep = (flags, input) => sh(`npx --no rollstep ${flags}`, app, input);
    expect(
      await rollstep('play pig.ts --set goal=10 --seed 1 --bot 1=best --log pig.jsonl', '1\n'.repeat(99)),
    ).toContain('Game over');
    expect(await rollstep('verify pig.jsonl --game pig.ts --set goal=10 --seed 1')).toContain('verified');
    expect(await rollstep('replay - --quiet', readFileSync(join(root, 'test/golden/duel-full.jsonl')))).toBe('');
    expect(await rollstep('check pig.ts --runs 10')).toContain('kept every law');
    expect(await rollstep('solve pig.ts --set goal=10')).toContain('0.709424323');
    expect(await rollstep('simulate pig.ts --games 100 --threads 2')).toContain('100 games');
  });

  it('has a host and a client, which keep a match in SQLite', async () => {
    cpSync(join(root, 'test/install/host.sample.ts'), join(app, 'host.mts'));
    expect(await sh('node --import tsx host.mts && test -s rollstep.db', app)).toBe('true 1\n');
  });

  it('has a command that serves a game and its page, with a bot on a thread', async () => {
    const flags = 'serve duel --port 0 --store served.db --bot search --iterations 5'.split(' ');
    const { child, until, done } = start('node_modules/.bin/rollstep', flags, { cwd: app, env });
    try {
      const [url] = /http:\S+/.exec(await until('stdout', /\n/));
      expect(await (await fetch(url)).text()).toContain('<script type="module" src="page.js">');
      expect(await (await fetch(`${url}/page.js`)).text()).toContain('Fill empty seats with bots');
      const created = await fetch(`${url}/games/duel/matches`, { method: 'POST', body: '{"bots":[0]}' });
      expect(created.status).toBe(201);
      const { id } = await created.json();
      const step = async () => (await (await fetch(`${url}/matches/${id}`)).json()).step;
      await expect.poll(step, { timeout: 30_000 }).toBeGreaterThan(0);
    } finally {
      child.kill();
    }
    expect(await done).toMatchObject({ code: 0, stderr: 'Shutting down.\n' });
  });

  it('holds no example, test or source', () => {
    const files = readdirSync(join(app, 'node_modules/rollstep'), { recursive: true });
    expect(files.filter((name) => !name.includes('node_modules') && /examples|\.test\.|src/.test(name))).toEqual([]);
  });

  it.each([
    ['nodenext', 'nodenext'],
    ['bundler', 'preserve'],
  ])('has types that work under %s, without skipLibCheck', async (moduleResolution, module) => {
    await sh('test -e node_modules/@reduxjs || npm install @reduxjs/toolkit @types/react @types/ws', app);
    cpSync(join(root, 'test/install/client.sample.ts'), join(app, 'client.mts'));
    cpSync(join(root, 'test/install/host.sample.ts'), join(app, 'host.mts'));
    cpSync(join(root, 'test/install/types.sample.ts'), join(app, 'types.mts'));
    cpSync(join(root, 'test/install/script.sample.ts'), join(app, 'script.mts'));
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: false,
      target: 'es2022',
      types: [],
      module,
      moduleResolution,
    };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['types.mts', 'client.mts'] }));
    expect(await sh(join(root, 'node_modules/.bin/tsc'), app)).toBe('');

    // Only the host needs Node's types.
    const onNode = { compilerOptions: { ...compilerOptions, types: ['node'] }, files: ['host.mts'] };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify(onNode));
    expect(await sh(join(root, 'node_modules/.bin/tsc'), app)).toBe('');

    // A module that exports a script must be able to declare its type with the names that the package exports.
    const declared = { compilerOptions: { ...compilerOptions, declaration: true }, files: ['script.mts'] };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify(declared));
    expect(await sh(join(root, 'node_modules/.bin/tsc'), app)).toBe('');
  });
});
