// Runs the `@example` of every public function, and compares what it prints with the comments in it.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { expect, it, vi } from 'vitest';
import { readPublicTypes } from './public-types.js';
import { root, scratchFolder } from './run.js';

const folder = scratchFolder();
symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));

const functions = Object.entries(readPublicTypes()).flatMap(([path, exports]) =>
  Object.entries(exports)
    .filter(([, { isValue, parameters }]) => isValue && parameters)
    .map(([name, { examples }]) => [name, path, examples]),
);
const oneLine = (text) => text.replace(/\s+/g, ' ');

it.each(functions)('%s of %s has an example that prints what it says', async (name, path, examples) => {
  expect(examples).not.toEqual([]);
  for (const [index, example] of examples.entries()) {
    const [, code] = /```ts\n(.*?)```/s.exec(example);
    const file = join(folder, `${path.replace('/', '-')}-${String(name)}-${index}.mjs`);
    writeFileSync(file, code);
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    await import(file);
    const printed = log.mock.calls.map((values) => oneLine(format(...values)));
    log.mockRestore();
    expect(printed).toEqual(code.match(/(?<=console\.log\(.*\); \/\/ ).*/g) ?? []);
  }
});
