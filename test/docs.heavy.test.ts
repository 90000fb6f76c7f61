import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { blocksOf, pages } from './markdown.js';
import { root, run, scratchFolder } from './run.js';

// The recipes of install.md need an app of their own, and test/install runs them.
const tested = pages.filter((page) => page !== 'start/install.md');
const folder = scratchFolder();
symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');

it.each(tested.filter((page) => blocksOf(join(root, 'docs', page)).length > 0))(
  '%s prints what it shows',
  async (page) => {
    const cwd = join(folder, page);
    mkdirSync(cwd, { recursive: true });
    for (const { language, body } of blocksOf(join(root, 'docs', page))) {
      // A `sh` block is a recipe that needs a clone, or takes too long to run here.
      if (!['console', 'sh', 'mermaid'].includes(language))
        writeFileSync(join(cwd, /^\/\/ (\S+)\n/.exec(body)[1]), body);
      for (const [, command, shown] of language === 'console' ? body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm) : []) {
        const { stdout, stderr } = await run('bash', ['-c', command], { cwd });
        expect(stdout, `${command}\n${stderr}`).toBe(shown);
      }
    }

    const made = readdirSync(cwd);
    for (const chart of made.filter((name) => name.endsWith('.svg'))) {
      expect(readFileSync(join(cwd, chart), 'utf8')).toBe(readFileSync(join(root, 'docs/images', chart), 'utf8'));
    }
    const typed = made.filter((name) => name.endsWith('.ts'));
    const compiled =
      typed.length > 0
        ? await run('npx', ['tsc', '--noEmit', '--strict', '--module', 'nodenext', ...typed], { cwd })
        : { stdout: '' };
    expect(compiled.stdout).toBe('');
  },
  600_000,
);
