import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { pages } from './markdown.js';
import { root } from './run.js';

it('the manual stays within 30,000 words', () => {
  const texts = pages.map((page) => readFileSync(join(root, 'docs', page), 'utf8'));
  expect(texts.join('\n').match(/\S+/g).length).toBeLessThanOrEqual(30_000);
});

it('the README leads to every page', () => {
  const readme = readFileSync(join(root, 'README.md'), 'utf8');
  expect(pages.filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});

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
