// Reads the JSON files that the command is given, such as configs, saves and strategies. Each file is measured before
// it is parsed, so that an oversized one gets a clear error and does not exhaust Node's heap.

import { getHeapStatistics } from 'node:v8';
import { hasMoreValues, type JsonSize, measureJson, parseJson } from 'rollstep/internal';
import { LOG_LIMITS } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { count } from '../output/figures.js';
import { readText, refuseOtherKind } from './files.js';

/** The most values in a JSON file. A save holds both a config and a state, and each may be as large as in a log. */
const MAX_VALUES = 2 * LOG_LIMITS.schemaValues;

/** The fraction of Node's heap that the contents of one file may fill. */
const HEAP_SHARE = 0.5;

/**
 * Roughly how many bytes V8 needs for each object or array, each value and each distinct key. Objects share the cost of
 * a key that they have in common, unless the key is a number.
 */
const BYTES = { container: 56, value: 8, key: 128 };

/** Reads and parses a JSON file. `wanted` names the expected contents for error messages, such as "an Rng". */
export async function readJson(path: string, wanted: string): Promise<unknown> {
  const text = await readText(path);
  refuseOtherKind(path, text, wanted);
  return parseJsonFile(path, text);
}

/**
 * Parses the text of a JSON file, or throws a `UsageError` that names the line of a syntax error or the limit that was
 * exceeded. The text is measured first, because its parsed value can take fifty times as much memory.
 */
export function parseJsonFile(path: string, text: string): unknown {
  const refuse = (limit: number, things: string): never => {
    throw new UsageError(`${path} is too large: it has more than the limit of ${count(limit)} ${things}.`);
  };
  const size = measureJson(text);
  if (size.depth > LOG_LIMITS.depth + 1) refuse(LOG_LIMITS.depth, 'levels of nesting');
  if (size.containers > LOG_LIMITS.lineContainers) refuse(LOG_LIMITS.lineContainers, 'objects and arrays');
  if (size.mostKeys > LOG_LIMITS.objectKeys) refuse(LOG_LIMITS.objectKeys, 'keys in one object');
  if (size.commas > MAX_VALUES) refuse(MAX_VALUES, 'values');
  checkHeap(path, text, size, 3);
  const json = parseOrThrow(path, text);
  return hasMoreValues(json, MAX_VALUES) ? refuse(MAX_VALUES, 'values') : json;
}

/**
 * Parses the text of a JSON file whose size grows with the analysis that wrote it, such as a strategy. Only the size of
 * the heap and the depth of nesting limit such a file.
 */
export function parseLargeJsonFile(path: string, text: string): unknown {
  const size = measureJson(text);
  if (size.depth > LOG_LIMITS.depth + 1) return parseJsonFile(path, text);
  checkHeap(path, text, size, 2);
  return parseOrThrow(path, text);
}

/** Throws if a parsed text would fill the heap. `copies` is how many copies of the value its validation makes. */
function checkHeap(path: string, text: string, size: JsonSize, copies: number): void {
  const heap = getHeapStatistics().heap_size_limit;
  let room = (HEAP_SHARE * heap - text.length) / copies - BYTES.container * size.containers - BYTES.value * size.commas;
  const keys = new Set<string>();
  for (const [, key = ''] of text.matchAll(/"([^"]*)"\s*:/g)) {
    if (room < 0) break;
    if (keys.has(key)) continue;
    room -= BYTES.key;
    if (!/^\d+$/.test(key)) keys.add(key);
  }
  if (room >= 0) return;
  throw new UsageError(
    `${path} is too large for Node's heap of ${count(Math.round(heap / 2 ** 20))} MB. If the file is sound, raise --max-old-space-size in NODE_OPTIONS.`,
  );
}

function parseOrThrow(path: string, text: string): unknown {
  const parsed = parseJson(text);
  if (parsed.ok) return parsed.value;
  const { line, cause } = parsed;
  throw new UsageError(`${path}: line ${line}: expected JSON, with no comments or trailing commas. ${cause}.`);
}
