import { messageOf, UsageError } from '../usage-error.js';
import { readText } from './files.js';

export async function readJson(path: string): Promise<unknown> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (thrown) {
    const line = text.slice(0, faultIn(text, messageOf(thrown))).split(/\r\n?|\n/).length;
    const cause = messageOf(thrown).replace(/, (\.\.\.)?".*is not valid JSON$/s, '');
    throw new UsageError(`${path}: line ${line}: expected JSON, with no comments or trailing commas. ${cause}.`);
  }
}

/** Where `JSON.parse` gave up. It names no position for a stray token, so that one is found by bisection. */
function faultIn(text: string, message: string): number {
  const position = /JSON at position (\d+)/.exec(message)?.[1];
  if (position !== undefined) return Number(position);
  let [clean, faulty] = [0, text.length];
  while (faulty - clean > 1) {
    const middle = (clean + faulty) >> 1;
    if (hasStrayToken(text.slice(0, middle))) faulty = middle;
    else clean = middle;
  }
  return clean;
}

function hasStrayToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (thrown) {
    return messageOf(thrown).startsWith('Unexpected token');
  }
}
