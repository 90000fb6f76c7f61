import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, scratchFolder, start } from './run.js';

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
    startRollstep: (line) => start('node', argsOf(line), { cwd }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    write: (name, content) => writeFileSync(join(cwd, name), content),
  };
}
