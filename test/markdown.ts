import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.js';

/** The pages of the manual, by their paths within `docs`. */
export const pages = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.md'),
);

/** A page's fenced blocks, in order. */
export function blocksOf(path) {
  return Array.from(readFileSync(path, 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms), ([, language, body]) => ({
    language,
    body,
  }));
}
