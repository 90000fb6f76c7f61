import { hasMoreValues, parseJson, sizeOf } from 'rollstep/internal';
import { LOG_LIMITS } from 'rollstep/replay';
import { count } from '../output/figures.js';
import { UsageError } from '../usage-error.js';
import { refuseOtherKind } from './file-kind.js';
import { readText } from './files.js';

/** A save holds a config and a state, and each may be as large as in a log. */
const MAX_VALUES = 2 * LOG_LIMITS.schemaValues;

/** The JSON of a file that should be `wanted`, such as "an Rng". A fault is reported with its line. */
export async function readJson(path: string, wanted: string): Promise<unknown> {
  const text = await readText(path);
  refuseOtherKind(path, text, wanted);
  return jsonOf(path, text);
}

/** The JSON of a file that has been read. It is measured first, since parsing can take fifty times a text's memory. */
export function jsonOf(path: string, text: string): unknown {
  const refuse = (limit: number, things: string): never => {
    throw new UsageError(`${path} is too large: it has more than the limit of ${count(limit)} ${things}.`);
  };
  const { deepest, widest, opened } = sizeOf(text);
  if (deepest > LOG_LIMITS.depth + 1) refuse(LOG_LIMITS.depth, 'levels of nesting');
  if (opened > LOG_LIMITS.lineContainers) refuse(LOG_LIMITS.lineContainers, 'objects and arrays');
  if (widest > LOG_LIMITS.objectKeys) refuse(LOG_LIMITS.objectKeys, 'keys in one object');
  const json = unmeasuredJsonOf(path, text);
  return hasMoreValues(json, MAX_VALUES) ? refuse(MAX_VALUES, 'values') : json;
}

/** The same with no limits, for a file that is as large as the work that wrote it. */
export function unmeasuredJsonOf(path: string, text: string): unknown {
  const parsed = parseJson(text);
  if (parsed.ok) return parsed.value;
  const { line, cause } = parsed;
  throw new UsageError(`${path}: line ${line}: expected JSON, with no comments or trailing commas. ${cause}.`);
}
