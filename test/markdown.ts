import { readFileSync } from 'node:fs';

/** A page's fenced blocks, in order. */
export function blocksOf(path) {
  return Array.from(readFileSync(path, 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms), ([, language, body]) => ({
    language,
    body,
  }));
}
