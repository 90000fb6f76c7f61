// `npm run bench` runs every benchmark, and `npm run bench -- step size` the named ones.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const ALL = ['step', 'size', 'replay', 'check', 'solve', 'simulate', 'threads', 'search'];

const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const unknown = names.find((name) => !ALL.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from ${ALL.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n${name}`);
  // A process each, so that one benchmark's heap and compiled code cannot colour the next.
  const file = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, ['--expose-gc', '--import', 'tsx', file], {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
  if (status !== 0) process.exitCode = 1;
}
