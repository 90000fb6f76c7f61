import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, scratchFolder, start } from './run.js';

/** Makes the pipes pass for a terminal of 80 by 24. */
const AS_TERMINAL = `data:text/javascript,
  Object.assign(process.stdin, { isTTY: true, setRawMode: () => process.stdin });
  Object.assign(process.stdout, { isTTY: true, columns: 80, rows: 24 });`;

/** The built command, in a folder of its own from which modules can import "rollstep". */
export function commandInFolder() {
  const cwd = scratchFolder();
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'));
  symlinkSync(join(root, 'examples'), join(cwd, 'examples'));
  const argsOf = (line) => [
    join(root, 'packages/cli/bin/rollstep.js'),
    ...(Array.isArray(line) ? line : line.split(' ')),
  ];
  return {
    rollstep: (line, input) => run('node', argsOf(line), { cwd, input }),
    onTerminal: (line, input) =>
      run('node', ['--import', AS_TERMINAL, ...argsOf(line)], { cwd, input, env: { ...process.env, TERM: 'xterm' } }),
    startRollstep: (line) => start('node', argsOf(line), { cwd }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    write: (name, content) => writeFileSync(join(cwd, name), content),
  };
}
