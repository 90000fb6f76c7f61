import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from './run.js';

const core = join(root, 'packages/core');
const { exports: paths } = JSON.parse(readFileSync(join(core, 'package.json'), 'utf8'));

/** Each name in the `export { … }` or `import { … }` lists of a declaration file, with its name and file at the source. */
function listedIn(file, keyword = 'export') {
  const lists = readFileSync(file, 'utf8').matchAll(
    new RegExp(String.raw`^${keyword} (?:type )?\{([^}]*)\}(?: from '(.*?)\.js')?`, 'gm'),
  );
  return [...lists].flatMap(([, names, from]) =>
    Array.from(names.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g), ([, local, name = local]) => ({
      name,
      local,
      file: from ? join(dirname(file), `${from}.d.ts`) : file,
    })),
  );
}

/** Whether a doc comment stands on the declaration, which is where an editor looks for it. */
function isDocumented({ local, file }) {
  const declaration = String.raw`(?:export )?(?:declare )?(?:const|function|class|interface|type) (?:\{[\w ,]* )?${local}\b`;
  if (
    new RegExp(String.raw`/\*\*\s(?:(?!\*/)[^])*\w(?:(?!\*/)[^])*\*/\n${declaration}`).test(readFileSync(file, 'utf8'))
  )
    return true;
  const source = listedIn(file, '(?:export|import)').find((other) => other.name === local && other.file !== file);
  return source !== undefined && isDocumented(source);
}

it.each(Object.keys(paths).filter((path) => !['./package.json', './internal'].includes(path)))(
  'every export of %s has a doc comment',
  async (path) => {
    const file = join(core, paths[path].types);
    const declared = readFileSync(file, 'utf8').matchAll(
      /^export (?:declare )?(?:const|function|class|interface|type) (\w+|(?<=const )\{.*?\})/gm,
    );
    const own = [...declared].flatMap(([, names]) => names.match(/\w+/g));
    const exported = [...listedIn(file), ...own.map((name) => ({ name, local: name, file }))];
    const names = exported.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(Object.keys(await import(join('rollstep', path)))));
    expect(exported.filter((each) => !isDocumented(each)).map(({ name }) => name)).toEqual([]);
  },
);
