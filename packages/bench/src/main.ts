// `npm run bench` runs every benchmark, and `npm run bench -- step size` the named ones. With `--targets`,
// a missed target fails the run. See docs/contributing/benchmarks.md.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { readFlags } from './flags.js';

function chosen(): readonly string[] {
  try {
    return readFlags().names;
  } catch (error) {
    console.error((error as Error).message);
    return process.exit(2);
  }
}

const names = chosen();
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n${name}`);
  // A process each, so that one benchmark's heap and compiled code cannot colour the next.
  const file = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, ['--expose-gc', '--import', 'tsx', file, ...process.argv.slice(2)], {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
  if (status !== 0) process.exitCode = status === 2 ? 2 : 1;
}
