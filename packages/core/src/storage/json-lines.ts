import { MAX_DEPTH } from '../json/clone-valid.js';
import { parseJson } from '../json/parse.js';
import { show } from '../json/show.js';
import { hasMoreValues, isRecord } from '../json/tree.js';
import { type Failure, lineFailure } from './log-error.js';

/** The most that a log may hold. Past one of these it is refused before it is played. */
export const LOG_LIMITS = Object.freeze({
  characters: 400_000_000,
  lineCharacters: 32_000_000,
  steps: 5_000_000,
  depth: MAX_DEPTH,
  lineContainers: 2_000_000,
  objectKeys: 1_000_000,
  schemaValues: 2_500_000,
});

/** A line of a log, numbered from 1. */
export interface Line {
  readonly number: number;
  readonly text: string;
  /** Whether a line break follows it. */
  readonly ended: boolean;
}

/** Every line, one at a time. A byte-order mark and the CR of a CRLF are dropped. */
export function* linesOf(text: string): Generator<Line, undefined> {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
  for (let start = text.startsWith('\ufeff') ? 1 : 0, number = 1; start < text.length; number++) {
    const found = text.indexOf(lineBreak, start);
    const end = found === -1 ? text.length : found;
    yield { number, text: text.slice(start, text[end - 1] === '\r' ? end - 1 : end), ended: found !== -1 };
    start = end + 1;
  }
}

/** Whether a line holds only white space. */
export function isBlank(line: Line): boolean {
  return line.text.trim() === '';
}

/** Refuses what is not text, or has too many characters or lines. */
export function checkSize(text: unknown): Failure | undefined {
  if (typeof text !== 'string') {
    const mend = ArrayBuffer.isView(text) ? '. Turn bytes into text with decodeText' : '';
    return lineFailure('invalid-log', 1, `expected the text of a log; got ${show(text)}${mend}`);
  }
  if (text.length > LOG_LIMITS.characters) {
    return lineFailure(
      'too-large',
      1,
      `the log has ${text.length} characters, and the limit is ${LOG_LIMITS.characters}`,
    );
  }
  let filled = 0;
  if (text.length <= LOG_LIMITS.steps) return undefined;
  for (const line of linesOf(text)) {
    if ((!isBlank(line) && ++filled > LOG_LIMITS.steps + 1) || line.number > 3 * LOG_LIMITS.steps) {
      return lineFailure(
        'too-large',
        line.number,
        `the log has more lines than its limit of ${LOG_LIMITS.steps} steps needs`,
      );
    }
  }
  return undefined;
}

/** Refuses an action, config or state that is too large to give to a schema, which copies it. */
export function checkValues(name: 'action' | 'config' | 'state', value: unknown, line: number): Failure | undefined {
  const limit = LOG_LIMITS.schemaValues;
  if (!hasMoreValues(value, limit)) return undefined;
  return lineFailure('too-large', line, `the ${name} has more values than the limit of ${limit}`);
}

/** A line's JSON. One that is too large is refused before it is parsed. */
export function parseLine({ number, text, ended }: Line): { ok: true; value: unknown } | Failure {
  const excess = excessOf(text);
  if (excess) return lineFailure('too-large', number, excess);
  const parsed = parseJson(text);
  if (parsed.ok) return parsed;
  const isOpen = sizeOf(text).open > 0;
  if (isOpen && !ended) return lineFailure('cut-short', number, 'the log ends in the middle of this line');
  if (isOpen && '{[,'.includes(text.trimEnd().at(-1)!) && !text.includes('\n')) {
    const mend = "If the file was pretty-printed, restore it with jq -c . FILE, or for an array jq -c '.[]' FILE";
    return lineFailure(
      'invalid-log',
      number,
      `expected JSON with one value on each line, and this line's does not end. ${mend}`,
    );
  }
  return lineFailure('invalid-log', number + parsed.line - 1, `expected JSON: ${parsed.cause}`);
}

/** The refusal of a log whose lines were gathered into one JSON array. */
export function logInArray(line: number): Failure {
  const mend = "Restore it with jq -c '.[]' FILE";
  return lineFailure('invalid-log', line, `expected a log with one value on each line; got a JSON array. ${mend}`);
}

/** Whether a value is marked as a log's header. */
export function isHeader(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && value.log === 'rollstep';
}

function excessOf(text: string): string | undefined {
  const over = (count: number, things: string, limit: number): string | undefined =>
    count > limit ? `it has ${count} ${things}, and the limit is ${limit}` : undefined;
  if (text.length <= MAX_DEPTH) return undefined;
  if (text.length > LOG_LIMITS.lineCharacters) return over(text.length, 'characters', LOG_LIMITS.lineCharacters);
  const { deepest, widest, opened } = sizeOf(text);
  // The line's own object is a level too.
  if (deepest > MAX_DEPTH + 1) return `it nests more than ${MAX_DEPTH} levels deep`;
  return (
    over(opened, 'objects and arrays', LOG_LIMITS.lineContainers) ??
    over(widest, 'keys in one object', LOG_LIMITS.objectKeys)
  );
}

// Parsed, a line can take fifty times the memory of its text. So it is measured first, without building anything.

interface LineSize {
  /** The most levels of nesting. */
  readonly deepest: number;
  /** The most keys of one object. */
  readonly widest: number;
  /** The objects and arrays that begin, and those of them that never end. */
  readonly opened: number;
  readonly open: number;
  /** The commas between values. There are more values than these. */
  readonly commas: number;
}

/** Measures a text that may be JSON. It stops just past the deepest nesting that is allowed. */
export function sizeOf(text: string): LineSize {
  const outerKeys: number[] = [];
  let [deepest, widest, opened, commas, keys, quoted] = [0, 0, 0, 0, 0, false];
  for (let index = 0; index < text.length && deepest <= MAX_DEPTH + 1; index++) {
    const character = text[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += character === '\\' ? 1 : 0;
    else if (character === ',') commas++;
    else if (character === ':') widest = Math.max(widest, ++keys);
    else if (character === '}' || character === ']') keys = outerKeys.pop() ?? 0;
    else if (character === '{' || character === '[') {
      deepest = Math.max(deepest, outerKeys.push(keys));
      opened++;
      keys = 0;
    }
  }
  return { deepest, widest, opened, open: outerKeys.length, commas };
}
