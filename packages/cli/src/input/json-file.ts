import { jsonFaultLine } from 'rollstep/internal';
import { messageOf, UsageError } from '../usage-error.js';
import { readText } from './files.js';

export async function readJson(path: string): Promise<unknown> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (thrown) {
    const line = jsonFaultLine(text) ?? 1;
    const cause = messageOf(thrown).replace(/, (\.\.\.)?".*is not valid JSON$/s, '');
    throw new UsageError(`${path}: line ${line}: expected JSON, with no comments or trailing commas. ${cause}.`);
  }
}
