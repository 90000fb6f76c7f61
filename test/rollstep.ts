import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { vi } from 'vitest';
import { root, run, scratchFolder, start } from './run.js';

/** Makes the pipes pass for a terminal of 80 by 24. */
const AS_TERMINAL = `data:text/javascript,
  Object.assign(process.stdin, { isTTY: true, setRawMode: () => process.stdin });
  Object.assign(process.stdout, { isTTY: true, columns: 80, rows: 24 });`;

/** The source of a module whose game is one toss of a coin. */
export const COIN = `import { defineGame } from 'rollstep';
  import * as z from 'zod';
  export default defineGame({
    id: 'coin', version: 1, state: z.any(), action: z.any(),
    config: z.object({ name: z.string().default('') }),
    setup: () => ({ heads: null }),
    actions: () => ['toss'],
    apply: (state, _, { dice }) => void (state.heads = dice.chance(1, 2, 'coin')),
    outcome: ({ heads }) => (heads === null ? null : { result: heads ? '=1+1' : 'tails, "sadly"', scores: [Number(heads)] }),
    invariants: { 'never heads': ({ heads }) => !heads },
  });
  export const measures = { heads: ({ heads }) => Number(heads) };`;

const bin = join(root, 'packages/cli/bin/rollstep.js');
const wordsOf = (line) => (Array.isArray(line) ? line : line.split(' '));

/** The built command in this process, which spares a start of Node: for a line that loads no TypeScript. */
async function runInProcess(line, input, cwd) {
  const { runCommand } = await import('../packages/cli/dist/program.js');
  const [home, output] = [process.cwd(), { stdout: '', stderr: '' }];
  const spies = ['stdout', 'stderr'].map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  spies.push(
    vi.spyOn(process as { stdin: Readable }, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(input)])),
  );
  process.chdir(cwd);
  try {
    await runCommand(wordsOf(line));
    return { ...output, code: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}

/** The built command, in a folder of its own from which modules can import "rollstep". */
export function commandInFolder() {
  const cwd = scratchFolder();
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'));
  symlinkSync(join(root, 'examples'), join(cwd, 'examples'));
  const argsOf = (line) => [bin, ...wordsOf(line)];
  return {
    rollstep: (line, input) => run('node', argsOf(line), { cwd, input }),
    inProcess: (line, input = '') => runInProcess(line, input, cwd),
    /** A bash script, in which `rollstep` is the command. */
    inShell: (script) => run('bash', ['-c', `rollstep() { node "$0" "$@"; }; ${script}`, bin], { cwd }),
    onTerminal: (line, input) =>
      run('node', ['--import', AS_TERMINAL, ...argsOf(line)], { cwd, input, env: { ...process.env, TERM: 'xterm' } }),
    startRollstep: (line) => start('node', argsOf(line), { cwd }),
    pathOf: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    write: (name, content) => writeFileSync(join(cwd, name), content),
  };
}
