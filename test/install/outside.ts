import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll } from 'vitest';
import { root, run, scratchFolder } from '../run.js';

/** A folder outside the checkout, with a clone of the working tree in it, and a shell like a user's. */
export function outside() {
  const folder = scratchFolder();
  const clone = join(folder, 'rollstep');

  // npm and vitest hand their own settings down, and a user's shell has none of them.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_prefix|workspace))|VITEST|NODE_ENV|INIT_CWD)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    ROLLSTEP: clone,
    NO_COLOR: '1',
    PATH: process.env.PATH.split(':')
      .filter((path) => !path.includes('node_modules'))
      .join(':'),
  };

  async function sh(command, cwd, input) {
    const { code, stdout, stderr } = await run('bash', ['-c', command], { cwd, env, input });
    if (code !== 0) throw new Error(`${command} exited with ${code}\n${stdout.slice(-3000)}\n${stderr.slice(-3000)}`);
    return stdout;
  }

  /** An empty app. It has no "type", so a .ts file in it is CommonJS, as it is after `npm init`. */
  function newApp(name) {
    const app = join(folder, name.replaceAll(' ', '-'));
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), '{ "name": "app", "private": true }');
    return app;
  }

  beforeAll(async () => {
    const files = (await sh('git ls-files --cached --others --exclude-standard', root)).trim().split('\n');
    for (const file of files.filter((name) => existsSync(join(root, name))))
      cpSync(join(root, file), join(clone, file));
    await sh(
      'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test',
      clone,
    );
  });
  return { clone, env, sh, newApp };
}
