import { readFileSync } from 'node:fs';

/** The lines of a file in cases/, which a separate implementation of the rules made on CPython's `random`. */
export function cases(name) {
  const text = readFileSync(new URL(`cases/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
