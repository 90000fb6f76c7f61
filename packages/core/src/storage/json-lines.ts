// Splits a log into lines and parses each line as JSON (the JSON Lines format). A log may come from anyone, so sizes
// are checked against `LOG_LIMITS` before anything is parsed.

import { MAX_DEPTH } from '../json/clone-valid.js';
import { parseJson } from '../json/parse.js';
import { measureJson } from '../json/scan.js';
import { show } from '../json/show.js';
import { hasMoreValues, isRecord } from '../json/tree.js';
import { MAX_STEPS } from '../match/history.js';
import { type LogFailure, lineFailure } from './log-error.js';

/** The size limits of a log. A log that exceeds one of them is refused with the code `too-large`. */
export const LOG_LIMITS = Object.freeze({
  /** The most characters in a whole log. */
  characters: 400_000_000,
  /** The most characters in one line. */
  lineCharacters: 32_000_000,
  /** The most steps in a log. */
  steps: MAX_STEPS,
  /** The depth that the objects and arrays of a logged value may nest. */
  depth: MAX_DEPTH,
  /** The most objects and arrays in one line. */
  lineContainers: 2_000_000,
  /** The most keys in one object. */
  objectKeys: 1_000_000,
  /** The most values in an action, config or state that has to be checked against a schema. */
  schemaValues: 2_500_000,
});

/** A line of a log, numbered from 1. */
export interface Line {
  readonly number: number;
  readonly text: string;
  /** True if a line break follows the line. Only the last line of a text can lack one. */
  readonly ended: boolean;
}

/** Yields the lines of a text one at a time, without a leading byte-order mark or the CR of a CRLF. */
export function* linesOf(text: string): Generator<Line, undefined> {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
  for (let start = text.startsWith('\ufeff') ? 1 : 0, number = 1; start < text.length; number++) {
    const found = text.indexOf(lineBreak, start);
    const end = found === -1 ? text.length : found;
    yield { number, text: text.slice(start, text[end - 1] === '\r' ? end - 1 : end), ended: found !== -1 };
    start = end + 1;
  }
}

/** Tests whether a line holds only white space. */
export function isBlank(line: Line): boolean {
  return line.text.trim() === '';
}

/** Refuses a log that is not a string, or that has too many characters or lines. */
export function checkSize(text: unknown): LogFailure | undefined {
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
  let nonBlank = 0;
  if (text.length <= LOG_LIMITS.steps) return undefined;
  for (const line of linesOf(text)) {
    if ((!isBlank(line) && ++nonBlank > LOG_LIMITS.steps + 1) || line.number > 3 * LOG_LIMITS.steps) {
      return lineFailure(
        'too-large',
        line.number,
        `the log has more lines than its limit of ${LOG_LIMITS.steps} steps needs`,
      );
    }
  }
  return undefined;
}

/** Refuses an action, config or state with too many values to validate, since a schema copies what it validates. */
export function checkValues(name: 'action' | 'config' | 'state', value: unknown, line: number): LogFailure | undefined {
  const limit = LOG_LIMITS.schemaValues;
  if (!hasMoreValues(value, limit)) return undefined;
  return lineFailure('too-large', line, `the ${name} has more values than the limit of ${limit}`);
}

/** Parses one line of a log as JSON. A line that exceeds a size limit is refused before it is parsed. */
export function parseLine({ number, text, ended }: Line): { ok: true; value: unknown } | LogFailure {
  const excess = exceededLimit(text);
  if (excess) return lineFailure('too-large', number, excess);
  const parsed = parseJson(text);
  if (parsed.ok) return parsed;
  const isOpen = measureJson(text).unclosed > 0;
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

/** Returns the error for a log whose lines were gathered into one JSON array. */
export function logInArray(line: number): LogFailure {
  const mend = "Restore it with jq -c '.[]' FILE";
  return lineFailure('invalid-log', line, `expected a log with one value on each line; got a JSON array. ${mend}`);
}

/** Tests whether a value has the `"log":"rollstep"` marker that identifies the header of a log. */
export function isHeader(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && value.log === 'rollstep';
}

/** Describes the size limit that a line exceeds, or returns `undefined` if the line is within all limits. */
function exceededLimit(text: string): string | undefined {
  const over = (count: number, things: string, limit: number): string | undefined =>
    count > limit ? `it has ${count} ${things}, and the limit is ${limit}` : undefined;
  if (text.length <= MAX_DEPTH) return undefined;
  if (text.length > LOG_LIMITS.lineCharacters) return over(text.length, 'characters', LOG_LIMITS.lineCharacters);
  const { depth, mostKeys, containers } = measureJson(text);
  // The object that wraps the line's values adds one level of nesting.
  if (depth > MAX_DEPTH + 1) return `it nests more than ${MAX_DEPTH} levels deep`;
  return (
    over(containers, 'objects and arrays', LOG_LIMITS.lineContainers) ??
    over(mostKeys, 'keys in one object', LOG_LIMITS.objectKeys)
  );
}
