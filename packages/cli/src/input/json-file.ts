import { getHeapStatistics } from 'node:v8';
import { hasMoreValues, parseJson, sizeOf } from 'rollstep/internal';
import { LOG_LIMITS } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { count } from '../output/figures.js';
import { readText, refuseOtherKind } from './files.js';

/** A save holds a config and a state, and each may be as large as in a log. */
const MAX_VALUES = 2 * LOG_LIMITS.schemaValues;

/** How much of the heap one file may fill. */
const HEAP_SHARE = 0.5;

/** Roughly what V8 needs for each. Objects share the cost of a key that they have in common, unless it is a number. */
const BYTES = { container: 56, value: 8, key: 128 };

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
  const { deepest, widest, opened, commas } = sizeOf(text);
  if (deepest > LOG_LIMITS.depth + 1) refuse(LOG_LIMITS.depth, 'levels of nesting');
  if (opened > LOG_LIMITS.lineContainers) refuse(LOG_LIMITS.lineContainers, 'objects and arrays');
  if (widest > LOG_LIMITS.objectKeys) refuse(LOG_LIMITS.objectKeys, 'keys in one object');
  if (commas > MAX_VALUES) refuse(MAX_VALUES, 'values');
  checkHeap(path, text, { opened, commas }, 3);
  const json = parsedJsonOf(path, text);
  return hasMoreValues(json, MAX_VALUES) ? refuse(MAX_VALUES, 'values') : json;
}

/** The same for a file that is as large as the work that wrote it, and so is limited only by the heap. */
export function largeJsonOf(path: string, text: string): unknown {
  const size = sizeOf(text);
  if (size.deepest > LOG_LIMITS.depth + 1) return jsonOf(path, text);
  checkHeap(path, text, size, 2);
  return parsedJsonOf(path, text);
}

/** Refuses a text whose value would fill the heap, given how many copies of it are made while it is checked. */
function checkHeap(path: string, text: string, size: { opened: number; commas: number }, copies: number): void {
  const heap = getHeapStatistics().heap_size_limit;
  let room = (HEAP_SHARE * heap - text.length) / copies - BYTES.container * size.opened - BYTES.value * size.commas;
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

function parsedJsonOf(path: string, text: string): unknown {
  const parsed = parseJson(text);
  if (parsed.ok) return parsed.value;
  const { line, cause } = parsed;
  throw new UsageError(`${path}: line ${line}: expected JSON, with no comments or trailing commas. ${cause}.`);
}
