import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from './run.js';

const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));

it.each(['README.md', ...pages.map((page) => `docs/${page}`)])('%s links only to what exists', (page) => {
  const path = join(root, page);
  const anchorsOf = (file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = Array.from(readFileSync(path, 'utf8').matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)).filter(
    ([, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
