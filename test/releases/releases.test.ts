import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { run } from '../run.js';
import { calledBack } from './callback.js';

const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** What each release exported. These lists never change. */
const RELEASES = JSON.parse(read('exports.json'));

it.each([true, false])('the programs compile, with noUncheckedIndexedAccess %s', async (unchecked) => {
  const args = ['-p', 'test/releases', '--noUncheckedIndexedAccess', String(unchecked)];
  expect(await run('node_modules/.bin/tsc', args)).toMatchObject({ stdout: '', code: 0 });
});

describe.each(Object.entries(RELEASES))('the program of %s', (release, entries) => {
  // With noUnusedLocals, the compiler sees to it that each import is used.
  it('imports exactly what the release exported', () => {
    const imports = [...read(`${release}.ts`).matchAll(/^import \{([^}]*)\} from '(rollstep.*)'/gm)];
    const imported = imports.map(([, list, entry]) => [
      entry,
      new Set(list.replace(/ as \w+|type /g, '').match(/\w+/g)),
    ]);
    const exported = Object.entries(entries).map(([entry, { values, types }]) => {
      const names = `${values} ${types}`.split(' ');
      return [entry, new Set(names)];
    });
    expect(Object.fromEntries(imported)).toEqual(Object.fromEntries(exported));
  });

  it('runs, and uses every function as a callback', async () => {
    calledBack.clear();
    await import(new URL(`${release}.ts`, import.meta.url).href);
    for (const [entry, { values }] of Object.entries(entries)) {
      const module = await import(entry);
      const functions = values.split(' ').filter((name) => /^[a-z]/.test(name) && typeof module[name] === 'function');
      expect(functions.filter((name) => !calledBack.has(module[name]))).toEqual([]);
    }
  });
});
