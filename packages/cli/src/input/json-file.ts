import { parseJson } from 'rollstep/internal';
import { UsageError } from '../usage-error.js';
import { readText } from './files.js';

/** A file's JSON. A fault is reported with its line. */
export async function readJson(path: string): Promise<unknown> {
  return jsonOf(path, await readText(path));
}

/** The same, for a file that has been read. */
export function jsonOf(path: string, text: string): unknown {
  const parsed = parseJson(text);
  if (parsed.ok) return parsed.value;
  const { line, cause } = parsed;
  throw new UsageError(`${path}: line ${line}: expected JSON, with no comments or trailing commas. ${cause}.`);
}
